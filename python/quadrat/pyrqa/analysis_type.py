"""These say what a matrix compares."""


class Classic:
    """A series is compared with itself."""


class Cross:
    """The first series runs along the columns, and the second along the rows."""


class Joint:
    """A cell recurs if it does in two other matrices."""
