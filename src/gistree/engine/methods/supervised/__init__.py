"""Methods that classify or rank sentences by a trained model, and the risk framework."""

# Each is a module of that name, with _ for -.
NAMES: tuple[str, ...] = ("bayes", "gmm", "svm", "ranksvm", "perceptron", "gclm", "crf", "neural", "risk")
