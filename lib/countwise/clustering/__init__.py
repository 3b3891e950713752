"""Classes of letters or words that keep the most mutual information between neighbours."""

lazy from countwise.clustering.bigrams import count_bigrams
lazy from countwise.clustering.brown import BrownClustering, load_clustering

__all__ = ["BrownClustering", "count_bigrams", "load_clustering"]
