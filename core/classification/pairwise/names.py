"""What can be chosen, with the thesis's names for it. Loads nothing."""

METHODS = {
    "ovo": "OVO",
    "ovo-bs": "OVO-BS",
    "ovo-st": "OVO-ST",
    "galar": "Galar",
    "dynovo": "DYNOVO",
    "pseudovo": "PSEUDOVO",
}
# The others exist to choose among several base classifiers.
METHODS_WITH_ONE_BASE = ("ovo", "galar")

BASES = {
    "smo": "SMO",
    "j48": "J48",
    "jrip": "JRip",
    "nb": "Naive Bayes",
    "bnet": "Bayesian network",
    "rf": "Random forest",
    "mlp": "Multilayer perceptron",
}
POOL = ("smo", "j48", "jrip", "nb", "bnet")  # those of the PSEUDOVO study
NEIGHBOURS = 15  # of each class, in a local region
