"""Classes of letters or words that keep the most mutual information between neighbours."""

from countwise.clustering.bigrams import count_bigrams
from countwise.clustering.brown import BrownClustering, load_clustering
from countwise.clustering.information import merge_losses, mutual_information

__all__ = ["BrownClustering", "count_bigrams", "load_clustering", "merge_losses", "mutual_information"]
