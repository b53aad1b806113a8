"""The thesis's experiments: our systems, and its figures for the same."""

from typing import NamedTuple

# ROUGE-1, ROUGE-2 and ROUGE-SU4 recall, as far as the thesis gives them.
Published = tuple[float, ...]


class Table(NamedTuple):
    corpus: str
    # Each system, with the thesis's name and figures for it. The others are tested against the first.
    rows: dict[str, tuple[str, Published]]
    bounds: bool = False


class Sweep(NamedTuple):
    corpus: str
    values: list[float]
    # Each has {} where the value goes.
    systems: list[str]


# The name of a row whose summaries are made without the task's query.
GENERIC = "`hierarchical` without the query"
_TENTHS = [step / 10 for step in range(11)]
_BASELINES = dict.fromkeys(["mmr", "lexrank", "lead"], ("", ()))

TABLES = {
    "relations": Table(
        "duc2004",
        {
            "hierarchical": ("Hier Set", (0.3911, 0.1004, 0.1410)),
            "hierarchical:relations=cooccurrence": ("Hier Co", (0.3892, 0.0992, 0.1389)),
            "hierarchical:relations=hal": ("Hier HAL", (0.3861, 0.0984, 0.1357)),
            "sequential": ("Seq T", (0.3868, 0.0967, 0.1367)),
            **_BASELINES,
        },
        bounds=True,
    ),
    "redundancy": Table(
        "duc2004",
        {
            "sequential:position=false": ("Damping, Seq P", (0.3788, 0.0929, 0.1333)),
            "mmr:relevance=frequency": ("MMR", (0.3702, 0.0868, 0.1264)),
            # Printed as .00825, outside its own interval.
            "sequential:position=false,damping=1": ("Original", (0.3413, 0.0825, 0.1200)),
        },
    ),
    "queries": Table(
        "duc2006",
        {
            "hierarchical:focus=0": ("Query, Hier", (0.4129, 0.0955, 0.1494)),
            "sequential:focus=0": ("Seq", (0.4019, 0.0940, 0.1479)),
            GENERIC: ("Gene", (0.4059, 0.0912, 0.1445)),
            "hierarchical": ("", ()),
            **_BASELINES,
        },
        bounds=True,
    ),
}

# Table 3.
COMBINERS = Table(
    "duc2006",
    {
        "svr": ("Regression", (0.4011, 0.0929, 0.1473)),
        "ranksvm": ("Learning-to-Rank", (0.3977, 0.0901, 0.1423)),
        "svc": ("Classification", (0.3887, 0.0897, 0.1407)),
        "linear": ("Linear", (0.3865, 0.0867, 0.1371)),
        "product": ("Product", (0.3705, 0.0769, 0.1213)),
    },
)

# Tables 23 to 29.
CONCEPTS = {
    "concepts": Table(
        "duc2004",
        {
            "hierarchical": ("Word", (0.3911, 0.1004, 0.1410)),
            "phrase": ("Phrase", (0.3924, 0.1038, 0.1439)),
            "synset": ("Synset", (0.3918, 0.1014, 0.1415)),
            "hlda:strategy=root": ("Method 1", (0.3823, 0.0946, 0.1365)),
            "hlda:strategy=topic": ("Method 2", (0.3521, 0.0783, 0.1197)),
            "hlda:strategy=path": ("Method 3", (0.3863, 0.0970, 0.1401)),
            "hlda:strategy=descend": ("Method 4", (0.3881, 0.0983, 0.1399)),
            "lexical-chains": ("", ()),
        },
    ),
    "concepts with a query": Table(
        "duc2006",
        {
            "hierarchical": ("Word", (0.4129, 0.0955, 0.1494)),
            "phrase": ("Phrase", (0.4132, 0.0968, 0.1505)),
            "synset": ("Synset", (0.4051, 0.0862, 0.1415)),
            "hlda:strategy=root": ("Method 1", (0.4098, 0.0903, 0.1467)),
            "hlda:strategy=topic": ("Method 2", (0.3661, 0.0695, 0.1240)),
            "hlda:strategy=path": ("Method 3", (0.4076, 0.0933, 0.1458)),
            "hlda:strategy=descend": ("Method 4", (0.4093, 0.0946, 0.1460)),
            "lexical-chains": ("", ()),
        },
    ),
}
CONCEPT_TARGETS = {
    ("duc2004", "phrase"): 0.097,
    ("duc2006", "phrase"): 0.093,
    ("duc2004", "synset"): 0.095,
    ("duc2004", "hlda:strategy=descend"): 0.09,
}

LENGTHS = (100, 200, 400)
# Table 13: ROUGE-1 and ROUGE-2 at each of those lengths.
BY_LENGTH = {
    "hierarchical:damping=0": [(0.3911, 0.0920), (0.5419, 0.1406), (0.6731, 0.1963)],
    "sequential:damping=0": [(0.3790, 0.0895), (0.5320, 0.1322), (0.6714, 0.1871)],
    "hierarchical:damping=0.5": [(0.3907, 0.1004), (0.5394, 0.1495), (0.6723, 0.2088)],
    "sequential:damping=0.5": [(0.3861, 0.0974), (0.5414, 0.1468), (0.6710, 0.2058)],
    "hierarchical:damping=1": [(0.3828, 0.0993), (0.5330, 0.1485), (0.6609, 0.2105)],
    "sequential:damping=1": [(0.3809, 0.0960), (0.5287, 0.1467), (0.6595, 0.2100)],
}

SWEEPS = {
    "damping": Sweep(
        "duc2006", _TENTHS, ["sequential:focus=0,damping={}", "mmr:relevance=frequency,balance={}"]
    ),
    "thresholds": Sweep(
        "duc2002",
        _TENTHS[1:],
        [
            "hierarchical:relative_coverage={}",
            "hierarchical:coverage={}",
            "hierarchical:relations=cooccurrence,coverage={}",
        ],
    ),
}

# Table 21.
READABILITY = {
    "hierarchical": ("Hierarchical", 2.26),
    "by date": ("Seq Re-order", 1.82),
    "by rank": ("Seq Baseline", 1.28),
}

# What `hierarchical` must reach.
TARGETS = {"duc2004": (0.383, 0.095), "duc2006": (0.412, 0.092)}
