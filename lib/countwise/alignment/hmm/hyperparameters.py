"""One set serves every language. Chapter 11 explains each, and switches the ideas on one at a time."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hyperparameters:
    # Training
    skip_repeats: bool = True
    warm_up_passes: int = 3  # these keep the first, nearly flat jump distribution
    passes: int = 5
    guided_passes: int = 2  # after those; they count the link model's links
    agreement: bool = True  # count a link by the product of its two posteriors, not by their mean

    # Emissions
    stems: tuple[int, int] = (6, 3)  # letters in the two prefixes that a word backs off to
    discount: float = 1.0  # the share of a link's own weight that the next pass may not see
    ending_share: float = 0.5  # of the back-off goes to the last three letters, and the rest to the stems
    spelling_boost: float = 600.0  # multiplies the emission weight of a new pair that is spelled alike
    dictionary_count: float = 2.0  # links, for a certain entry

    # Transitions
    jump_prior: float = 20.0
    jump_power: float = 0.65  # of each word's factor in `jumps`
    null_odds: float = 0.03

    # Links
    link_model: bool = True  # or else a link's probability is the mean of its two posteriors
