"""The classic methods that need no training: counts, vectors, graphs, global selection and discourse."""

# Each is a module of that name, with _ for -.
NAMES: tuple[str, ...] = (
    *("luhn", "sumbasic", "vsm", "lsa", "textrank", "mrw"),
    *("ilp", "ilp-concepts", "submodular", "coreference", "discourse"),
)
