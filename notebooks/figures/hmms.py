"""The unsupervised half of the default aligner, for the chapters that set it beside other models."""

from countwise.alignment import Hyperparameters, JointHMM


def joint_hmm() -> JointHMM:
    """Chapter 11's model: a link's probability is the mean of its two posteriors, with no fitted weights."""
    return JointHMM(0.5, hyperparameters=Hyperparameters(link_model=False))
