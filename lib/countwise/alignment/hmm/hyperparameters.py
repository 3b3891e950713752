"""One set serves every language. Notebook 11 explains each, and switches the ideas on one at a time."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hyperparameters:
    # Training
    skip_repeats: bool = True
    warm_up_passes: int = 3  # these keep the first, nearly flat jump distribution
    passes: int = 5
    guided_passes: int = 2  # after those; they count the link model's links
    longest_stride: int = 4  # a large corpus counts one in so many of the pairs that have no rare word
    agreement: bool = True  # count a link by the product of its two posteriors, not by their mean
    least_count: float = 0.001  # a link that weighs less is not counted

    # Translation
    stems: tuple[int, int] = (5, 3)  # letters in the two prefixes that a word backs off to
    discount: float = 1.0  # the share of a link's own weight that the next pass may not see
    ending_share: float = 0.5  # of the back-off goes to the last three letters, and the rest to the stems
    most_links_for_endings: int = 60_000  # in more text they only cost time
    word_prior: float = 1.0  # new links imagined for every word and stem
    unseen_links: float = 100.0  # and for the rest of the language, which a few lines of text do not show
    class_prior: float = 1.0  # links imagined between every two coarse classes
    spelling_boost: float = 600.0  # multiplies the emission weight of a new pair that is spelled alike
    spelling_floor: float = 0.35  # no boost below this share of common letters
    dictionary_count: float = 2.0

    # Jumps and null links
    jump_slope: float = 0.1  # of the first jump distribution, in nats a position
    jump_prior: float = 20.0
    jump_powers: tuple[float, float, float, float] = (0.8, 0.7, 0.7, 0.7)  # of the four factors in `jumps`
    least_class_count: int = 30  # a word this frequent has a class of its own
    null_odds: float = 0.03
    null_power: float = 0.75

    # Links
    link_model: bool = True  # or else a link's probability is the mean of its two posteriors
