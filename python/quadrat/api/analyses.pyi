# scripts/type_stubs.py writes this file.
from typing import Any, Literal

from quadrat.api.results import BccdResult, ConsensusResult, DtwResult, MpResult, RegimesResult, Result, RqaResult

def rqa(
    data: Any,
    *,
    dimension: int | str | None = None,
    delay: int | str | None = None,
    missing: Literal['refuse', 'skip', 'interpolate'] | None = None,
    normalise: bool | None = None,
    categorical: bool | None = None,
    radius: float | None = None,
    radius_fraction: float | None = None,
    inner_radius: float | None = None,
    joint_radius: float | None = None,
    rate: float | None = None,
    neighbours: int | None = None,
    metric: Literal['euclidean', 'maximum', 'manhattan'] | None = None,
    compare: Literal['less', 'at-most'] | None = None,
    precision: Literal[32, 64] | None = None,
    convention: Literal['pyrqa', 'accrqa', 'julia', 'pyunicorn', 'crqa'] | None = None,
    theiler: int | None = None,
    theiler_lines: Literal['diagonal', 'both', 'upper-diagonal'] | None = None,
    rr: Literal['all', 'outside', 'outside-over-all'] | None = None,
    border: Literal['keep', 'drop', 'drop-white'] | None = None,
    recurrence_times: bool | None = None,
    trend: bool | None = None,
    min_diagonal: int | None = None,
    min_vertical: int | None = None,
    min_white: int | None = None,
    image: int | None = None,
    window: int | None = None,
    step: int | None = None,
    network: bool | None = None,
    max_lag: int | None = None,
    surrogates: int | None = None,
    surrogate_method: Literal['iaaft', 'phase', 'shuffle', 'twin'] | None = None,
    bootstrap: int | None = None,
    confidence_level: float | None = None,
    seed: int | None = None,
    prune: Literal['on', 'off'] | None = None,
    tile: int | None = None,
    devices: int | None = None,
    design: Literal['tuned', 'operators', 'a', 'b', 'c', 'd', 'e', 'grid-atomics', 'grid-sorting', 'kd-tree', 'scalar', 'approximate'] | None = None,
    layout: Literal['column', 'row'] | None = None,
    matrix: Literal['byte', 'bit', 'sparse'] | None = None,
    reuse: Literal['stored', 'recycled', 'recomputed'] | None = None,
    unroll: int | None = None,
    optimiser: Literal['on', 'off'] | None = None,
    strategy: Literal['random', 'epsilon-greedy', 'vw-greedy', 'epsilon-first', 'epsilon-decreasing'] | None = None,
    strategy_seed: int | None = None,
    cross: Any | None = None,
    cross_column: str | float | list[Any] | None = None,
    cross_skip_lines: int | None = None,
    cross_time_column: str | float | None = None,
    cross_rows: str | slice | tuple[int | None, int | None] | None = None,
    joint: Any | None = None,
    joint_column: str | float | list[Any] | None = None,
    joint_skip_lines: int | None = None,
    joint_time_column: str | float | None = None,
    joint_rows: str | slice | tuple[int | None, int | None] | None = None,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    sampling_rate: float | None = None,
    resample: str | float | None = None,
    sort_by_time: bool | None = None,
    date_order: Literal['day-first', 'month-first'] | None = None,
    all_columns: bool | None = None,
    device: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> RqaResult:
    """Quantifies the recurrences of a series, as a whole or in sliding windows.

    Give one of `radius`, `radius_fraction`, `rate` and `neighbours`, or `categorical=True`.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    dimension : int | str
        The embedding dimension, which is the number of samples in a vector (default: 1)
    delay : int | str
        The number of rows between the samples of a vector (default: 1)
    missing : Literal['refuse', 'skip', 'interpolate']
        Whether to refuse missing values, leave out the vectors that have one, or fill the gaps
        with straight lines (default: refuse)
    normalise : bool
        Scale each column to a mean of 0 and a standard deviation of 1
    categorical : bool
        The values are categories, as text or codes, and only equal vectors recur
    radius : float
        Vectors recur when their distance is less than this
    radius_fraction : float
        Set the radius to this share of the phase space diameter, such as 0.1
    inner_radius : float
        Vectors that are nearer than this do not recur, which makes a corridor (default: 0)
    joint_radius : float
        The radius for the series of `joint`, if it differs from the first
    rate : float
        Choose the radius at which this share of all cells recurs, such as 0.05
    neighbours : int
        Choose a radius for each column at which this many of its cells recur
    metric : Literal['euclidean', 'maximum', 'manhattan']
        How to measure the distance between two vectors (default: euclidean)
    compare : Literal['less', 'at-most']
        Whether the distance of recurrent vectors is less than the radius, or at most the radius
        (default: less)
    precision : Literal[32, 64]
        The number of bits in the floating-point arithmetic (default: 64)
    convention : Literal['pyrqa', 'accrqa', 'julia', 'pyunicorn', 'crqa']
        Reproduce the numbers of another tool, with its defaults and its handling of ties
    theiler : int
        The Theiler window: count no diagonal lines where |i - j| is less than this (default: 1,
        or 0 with `cross`)
    theiler_lines : Literal['diagonal', 'both', 'upper-diagonal']
        Whether the Theiler window applies to diagonal lines, to vertical ones too, or with
        `cross` only where j >= i (default: diagonal)
    rr : Literal['all', 'outside', 'outside-over-all']
        Whether RR counts all cells, only those outside the Theiler window, or the points
        outside it over all cells (default: all)
    border : Literal['keep', 'drop', 'drop-white']
        Whether to keep the lines that touch the border of the matrix, drop them, or drop only
        the white ones (default: keep)
    recurrence_times : bool
        Add the measures of recurrence times: MRT, RTE and NMPRT
    trend : bool
        Add TREND, and store the rate of each diagonal
    min_diagonal : int
        The length of the shortest diagonal line that counts (default: 2)
    min_vertical : int
        The length of the shortest vertical line that counts (default: 2)
    min_white : int
        The length of the shortest white vertical line that counts (default: 2)
    image : int
        The largest side, in pixels, of the recurrence plot in an HDF5 result, or 0 for no plot
        (default: 1024)
    window : int
        Analyse each stretch of this many vectors on its own
    step : int
        The number of vectors from one window's start to the next (default: the window)
    network : bool
        Add the mean degree, transitivity, clustering and assortativity of the recurrence
        network
    max_lag : int
        Add the diagonal recurrence profile up to this lag, and the lag of its peak
    surrogates : int
        Test each measure against this many surrogate series
    surrogate_method : Literal['iaaft', 'phase', 'shuffle', 'twin']
        How to make the surrogates (default: iaaft, or shuffle with `categorical`)
    bootstrap : int
        Give confidence bounds from this many resamples of the lines
    confidence_level : float
        The share of the surrogates or resamples between the bounds (default: 0.95)
    seed : int
        The seed of the surrogates and resamples (default: 0)
    prune : Literal['on', 'off']
        Whether to skip cells that cannot matter, which changes the speed but never the answer
        (default: where it pays)
    tile : int
        The longest edge of a tile, which changes the speed but never the answer (default: by
        device)
    devices : int
        The number of OpenCL devices that share the tiles (default: all that fit `device`)
    design : Literal['tuned', 'operators', 'a', 'b', 'c', 'd', 'e', 'grid-atomics', 'grid-sorting', 'kd-tree', 'scalar', 'approximate']
        The implementation to run; all but 'tuned' are published designs, kept for benchmarks
        (default: tuned)
    layout : Literal['column', 'row']
        How the design 'operators' lays out the vectors in memory
    matrix : Literal['byte', 'bit', 'sparse']
        How the design 'operators' stores the matrix
    reuse : Literal['stored', 'recycled', 'recomputed']
        Whether the operators create the matrix first, write it while they find the vertical
        lines, or compute its cells again
    unroll : int
        The factor by which the operators unroll their loops along a line
    optimiser : Literal['on', 'off']
        Whether the OpenCL compiler optimises the operators
    strategy : Literal['random', 'epsilon-greedy', 'vw-greedy', 'epsilon-first', 'epsilon-decreasing']
        Let this strategy choose `layout`, `matrix`, `reuse` and `unroll` for each tile, unless
        they are given
    strategy_seed : int
        The seed of the order in which the strategy tries its choices (default: 0)
    cross : Any
        Analyse the cross recurrence with this series, whose vectors make the columns
    cross_column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    cross_skip_lines : int
        The number of lines to ignore at the top of a text file
    cross_time_column : str | float
        The column with each row's time (default: the first with dates)
    cross_rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    joint : Any
        Analyse the joint recurrence with this series, in which both must recur
    joint_column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    joint_skip_lines : int
        The number of lines to ignore at the top of a text file
    joint_time_column : str | float
        The column with each row's time (default: the first with dates)
    joint_rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        The number of rows in a second, for a file without a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    all_columns : bool
        Read all columns but those that label the rows
    device : str
        Where to compute (default: auto)
    threads : int
        The number of CPU threads (default: OMP_NUM_THREADS, or all cores)
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """

def mp(
    data: Any,
    *,
    window: int | str | None = None,
    max_window: int | None = None,
    window_step: int | None = None,
    raw: bool | None = None,
    power: int | None = None,
    standardise: bool | None = None,
    missing: Literal['skip', 'interpolate'] | None = None,
    neighbours: int | None = None,
    include: str | float | None = None,
    largest_first: bool | None = None,
    exclusion: int | None = None,
    fraction: float | None = None,
    seed: int | None = None,
    design: Literal['tuned', 'scrimp', 'reduced', 'blocked', 'blocked-simd'] | None = None,
    top: int | None = None,
    channels: int | None = None,
    training: int | None = None,
    occurrences: bool | None = None,
    radius: float | None = None,
    chain: bool | None = None,
    tile: int | None = None,
    block_length: int | None = None,
    prune: Literal['on', 'off'] | None = None,
    against: Any | None = None,
    extend: Any | None = None,
    against_column: str | float | list[Any] | None = None,
    against_skip_lines: int | None = None,
    against_time_column: str | float | None = None,
    against_rows: str | slice | tuple[int | None, int | None] | None = None,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    sampling_rate: float | None = None,
    resample: str | float | None = None,
    sort_by_time: bool | None = None,
    date_order: Literal['day-first', 'month-first'] | None = None,
    all_columns: bool | None = None,
    drop_column: str | float | list[Any] | None = None,
    device: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> MpResult:
    """Computes the matrix profile of a series, with its motifs and discords.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    window : int | str
        The number of samples in a window; auto takes the period of the series (default: auto)
    max_window : int
        Also compute the profiles of longer windows, up to this length
    window_step : int
        The step between the lengths of `max_window` (default: the smallest that gives at most
        32 lengths)
    raw : bool
        Compare the values as they are, not z-normalised
    power : int
        With `raw`, the power of the Minkowski distance; 1 sums the differences (default: 2)
    standardise : bool
        With `raw`, first scale each column to a mean of 0 and a standard deviation of 1
    missing : Literal['skip', 'interpolate']
        Whether to leave out the windows that have a missing value, or fill the gaps with
        straight lines (default: skip)
    neighbours : int
        Keep this many nearest neighbours, and rank the discords by the last (default: 1)
    include : str | float
        With several columns, include these in every profile
    largest_first : bool
        With several columns, let each profile take those that differ most instead of least
    exclusion : int
        The exclusion zone: a neighbour in the same series starts more than this many rows away
        (default: window / 4, rounded up)
    fraction : float
        Visit only this share of the diagonals, for a partial result (default: 1)
    seed : int
        The seed that picks the diagonals for `fraction` (default: 0)
    design : Literal['tuned', 'scrimp', 'reduced', 'blocked', 'blocked-simd']
        The kernel to run; all but 'tuned' are from Pfeilschifter's thesis, and need not be
        exact (default: tuned)
    top : int
        How many motifs and discords to list (default: 3)
    channels : int
        Take the motifs and discords from the profile of this many columns (default: motifs by
        MDL, discords from all)
    training : int
        Take the first N rows as normal, and score each later window against its past alone
    occurrences : bool
        List every occurrence of each motif
    radius : float
        An occurrence lies within this distance of its motif (default: where the sorted
        distances jump)
    chain : bool
        List the longest chain, which is a pattern that drifts from one occurrence to the next
    tile : int
        The longest edge of a tile, which changes the speed (default: 262144)
    block_length : int
        The number of diagonals in a block of the blocked designs (default: 500)
    prune : Literal['on', 'off']
        Whether to skip cells that cannot matter, which changes the speed but never the answer
        (default: where it pays)
    against : Any
        Find the neighbours in this series, not in `data` itself
    extend : Any
        Extend this result for the first rows of `data`, and compute only the new windows
    against_column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    against_skip_lines : int
        The number of lines to ignore at the top of a text file
    against_time_column : str | float
        The column with each row's time (default: the first with dates)
    against_rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        The number of rows in a second, for a file without a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    all_columns : bool
        Read all columns but those that label the rows
    drop_column : str | float | list[Any]
        Read all columns but these
    device : str
        Where to compute (default: auto)
    threads : int
        The number of CPU threads (default: OMP_NUM_THREADS, or all cores)
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """

def regimes(
    data: Any,
    *,
    window: int | str | None = None,
    count: int | None = None,
    significance: float | None = None,
    seed: int | None = None,
    raw: bool | None = None,
    standardise: bool | None = None,
    missing: Literal['skip', 'interpolate'] | None = None,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    sampling_rate: float | None = None,
    resample: str | float | None = None,
    sort_by_time: bool | None = None,
    date_order: Literal['day-first', 'month-first'] | None = None,
    all_columns: bool | None = None,
    drop_column: str | float | list[Any] | None = None,
    device: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> RegimesResult:
    """Finds the rows at which the behaviour of a series changes.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    window : int | str
        The number of samples in a window; auto takes the shortest that resembles the series
        (default: auto)
    count : int
        The number of regimes, if you know it
    significance : float
        The largest p-value of a change (default: 1e-15, or 1e-30 for several columns)
    seed : int
        The seed of the faint noise that breaks ties (default: 0)
    raw : bool
        Compare the values as they are, not z-normalised
    standardise : bool
        With `raw`, first scale each column to a mean of 0 and a standard deviation of 1
    missing : Literal['skip', 'interpolate']
        Whether to leave out the windows that have a missing value, or fill the gaps with
        straight lines (default: skip)
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        The number of rows in a second, for a file without a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    all_columns : bool
        Read all columns but those that label the rows
    drop_column : str | float | list[Any]
        Read all columns but these
    device : str
        Where to compute (default: auto)
    threads : int
        The number of CPU threads (default: OMP_NUM_THREADS, or all cores)
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """

def consensus(
    data: Any,
    *,
    window: int | str | None = None,
    share: float | None = None,
    raw: bool | None = None,
    power: int | None = None,
    missing: Literal['skip', 'interpolate'] | None = None,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    sampling_rate: float | None = None,
    resample: str | float | None = None,
    sort_by_time: bool | None = None,
    date_order: Literal['day-first', 'month-first'] | None = None,
    all_columns: bool | None = None,
    drop_column: str | float | list[Any] | None = None,
    device: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> ConsensusResult:
    """Finds the motif that several series share, and MPdist between them.

    `data` is a list of series, a dictionary of them by their names, or a table with one in each
    column.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    window : int | str
        The number of samples in a window; auto takes the period of the first series (default:
        auto)
    share : float
        MPdist is the distance within which so many windows have a neighbour, as a share of the
        two lengths (default: 0.05)
    raw : bool
        Compare the values as they are, not z-normalised
    power : int
        With `raw`, the power of the Minkowski distance; 1 sums the differences (default: 2)
    missing : Literal['skip', 'interpolate']
        Whether to leave out the windows that have a missing value, or fill the gaps with
        straight lines (default: skip)
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        The number of rows in a second, for a file without a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    all_columns : bool
        Read all columns but those that label the rows
    drop_column : str | float | list[Any]
        Read all columns but these
    device : str
        Where to compute (default: auto)
    threads : int
        The number of CPU threads (default: OMP_NUM_THREADS, or all cores)
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """

def dtw(
    data: Any,
    *,
    query: Any | None = None,
    band: float | None = None,
    band_samples: int | None = None,
    top: int | None = None,
    threshold: float | None = None,
    exclusion: int | None = None,
    raw: bool | None = None,
    query_per_row: bool | None = None,
    split_query: int | None = None,
    design: Literal['tuned', 'baseline', 'paper'] | None = None,
    corner: int | None = None,
    cold_build: bool | None = None,
    trace: bool | None = None,
    tile: int | None = None,
    query_column: str | float | list[Any] | None = None,
    query_skip_lines: int | None = None,
    query_time_column: str | float | None = None,
    query_rows: str | slice | tuple[int | None, int | None] | None = None,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    sampling_rate: float | None = None,
    resample: str | float | None = None,
    sort_by_time: bool | None = None,
    date_order: Literal['day-first', 'month-first'] | None = None,
    all_columns: bool | None = None,
    drop_column: str | float | list[Any] | None = None,
    device: str | None = None,
    threads: int | None = None,
    queries: Any | None = None,
    progress: bool | None = None,
) -> DtwResult:
    """Searches a series for a query under dynamic time warping.

    Give `query` or `queries`, and `band` or `band_samples`.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    query : Any
        The pattern to search for, or a name with * for several files
    band : float
        How far the warping may shift a sample, as a share of the query's length
    band_samples : int
        How far the warping may shift a sample, in samples
    top : int
        List this many matches (default: the best, or all within `threshold`)
    threshold : float
        List only matches at this distance or less
    exclusion : int
        Drop a match that starts within this many rows of a better one (default: half the query;
        0 lists every start)
    raw : bool
        Compare the values as they are, not z-normalised
    query_per_row : bool
        Each row of the query's table is a query; missing values may fill up the shorter
    split_query : int
        The query's table holds several queries of N rows each
    design : Literal['tuned', 'baseline', 'paper']
        The implementation to run; 'baseline' and 'paper' are published designs, and 'paper' is
        approximate (default: tuned)
    corner : int
        The number of samples at each end of a window that the bound LB_pDTW takes (default: 3)
    cold_build : bool
        Build the kernels of the design 'paper' without the driver's cache, to time the build
    trace : bool
        Also store every window's lower bounds and distance
    tile : int
        The number of windows in a block of the series, which changes the speed and the memory
    query_column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    query_skip_lines : int
        The number of lines to ignore at the top of a text file
    query_time_column : str | float
        The column with each row's time (default: the first with dates)
    query_rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        The number of rows in a second, for a file without a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    all_columns : bool
        Read all columns but those that label the rows
    drop_column : str | float | list[Any]
        Read all columns but these
    device : str
        Where to compute (default: auto)
    threads : int
        The number of CPU threads (default: OMP_NUM_THREADS, or all cores)
    queries : Any
        Several patterns, as a list or as a dictionary by their names
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """

def bccd(
    data: Any,
    *,
    samples: int | None = None,
    threshold: float | None = None,
    bootstrap: int | None = None,
    ordinal: str | float | None = None,
    design: Literal['tuned', 'published', 'per-structure', 'no-log', 'local-memory'] | None = None,
    max_size: int | None = None,
    alpha_w: float | None = None,
    prior_scale: float | None = None,
    precision: Literal[32, 64] | None = None,
    cause: str | float | None = None,
    not_cause: str | float | None = None,
    tiers: str | float | None = None,
    forbid: str | float | None = None,
    require: str | float | None = None,
    tile: int | None = None,
    repeat: int | None = None,
    knowledge: Any | None = None,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    drop_column: str | float | list[Any] | None = None,
    dot: str | float | None = None,
    graphml: str | float | None = None,
    tetrad: str | float | None = None,
    adjacency: str | float | None = None,
    statements: str | float | None = None,
    device: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> BccdResult:
    """Finds a causal graph for a table that has a column for each variable.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    samples : int
        `data` is a correlation or covariance matrix, of this many samples
    threshold : float
        Show a tail or an arrowhead above this reliability; a higher one also keeps more edges
        (default: 0.5)
    bootstrap : int
        Give the share of this many resamples that have each edge and each mark (default: 0)
    ordinal : str | float
        The numbers in these columns are in the right order, whatever the data suggest
    design : Literal['tuned', 'published', 'per-structure', 'no-log', 'local-memory']
        The method to run; 'published' is BCCD as in its paper, the last three are for
        benchmarks, and 'no-log' gives a wrong graph on purpose (default: tuned)
    max_size : int
        Take the published method, with sets of up to this many variables (default: 5)
    alpha_w : float
        Take the published method, with this many degrees of freedom in its prior (default: the
        variables + 2)
    prior_scale : float
        Take the published method, with this times the identity as its prior's matrix (default:
        1)
    precision : Literal[32, 64]
        The number of bits in the scores of the designs for benchmarks (default: 64)
    cause : str | float
        It is known that A causes B, directly or not
    not_cause : str | float
        It is known that A does not cause B; * stands for any variable
    tiers : str | float
        No variable causes one of an earlier tier; * is all the others
    forbid : str | float
        There is no edge A --> B
    require : str | float
        There is an edge A --> B
    tile : int
        The number of variable sets in a batch of the published method, which changes the speed
        and the memory
    repeat : int
        Score each set of five variables this many times, for a benchmark (default: 1)
    knowledge : Any
        A knowledge file of Tetrad, with tiers and forbidden or required edges
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: all)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    drop_column : str | float | list[Any]
        Read all columns but these
    dot : str | float
        Also write the graph for Graphviz
    graphml : str | float
        Also write the graph as GraphML
    tetrad : str | float
        Also write the graph in Tetrad's text form
    adjacency : str | float
        Also write the adjacency matrix in pcalg's coding, as CSV
    statements : str | float
        Also write the ranked statements, as CSV
    device : str
        Where to compute (default: auto)
    threads : int
        The number of CPU threads (default: OMP_NUM_THREADS, or all cores)
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """

def suggest_embedding(
    data: Any,
    *,
    max_delay: int | None = None,
    max_dimension: int | None = None,
    delay: int | None = None,
    missing: Literal['refuse', 'skip', 'interpolate'] | None = None,
    column: str | float | list[Any] | None = None,
    skip_lines: int | None = None,
    time_column: str | float | None = None,
    rows: str | slice | tuple[int | None, int | None] | None = None,
    encoding: str | float | None = None,
    header: bool | None = None,
    separator: Literal['comma', 'semicolon', 'tab', 'space'] | None = None,
    decimal: Literal['point', 'comma'] | None = None,
    blank: Literal['skip', 'missing'] | None = None,
    missing_marker: str | float | list[Any] | None = None,
    sampling_rate: float | None = None,
    resample: str | float | None = None,
    sort_by_time: bool | None = None,
    date_order: Literal['day-first', 'month-first'] | None = None,
    progress: bool | None = None,
) -> Result:
    """Suggests a `delay` and a `dimension` for rqa().

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    max_delay : int
        The longest delay to try (default: 100)
    max_dimension : int
        The highest dimension to try (default: 10)
    delay : int
        Seek the dimension for this delay (default: the suggested one)
    missing : Literal['refuse', 'skip', 'interpolate']
        Whether to refuse missing values, leave out the vectors that have one, or fill the gaps
        with straight lines (default: refuse)
    column : str | float | list[Any]
        The columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        The number of lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        The rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers or categories names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        The separator between the cells of a text file (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        Whether to skip a blank row, or take it for a missing value
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        The number of rows in a second, for a file without a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """
