"""The advice that every message about a yeast gene ends with."""

YEAST_ADVICE = (
    "Yeast has a dataset of its own: run `ppiscope fetch yeast`, or `ppiscope build` on your own "
    "files, and then pass `db='yeast'`."
)
