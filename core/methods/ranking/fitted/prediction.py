"""The weights of `TermVotes.features`, from scripts/fit_prediction.py."""

WEIGHTS = {
    "BP": {
        "annotated": [3.039, 1.362, -0.018, -0.627, 0.29, -0.368],
        "unannotated": [2.067, 1.192, -0.19, -0.392, 0.764, -0.942],
    },
    "MF": {
        "annotated": [2.112, 1.519, 0.05, -0.524, 0.535, -0.143],
        "unannotated": [1.502, 1.512, -0.262, -0.828, 0.635, 0.794],
    },
    "CC": {
        "annotated": [3.107, 1.381, -0.052, -0.586, 0.233, 0.09],
        "unannotated": [3.136, 1.662, -0.381, -1.179, 1.085, 0.507],
    },
}
