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

    Give one of `radius`, `radius_fraction`, `rate` and `neighbours`.

    Parameters
    ----------
    data
        An array, a list, a table of pandas, Polars or xarray, or the name of a file
    dimension : int | str
        Samples in a vector (default: 1)
    delay : int | str
        Step between the samples of a vector (default: 1)
    missing : Literal['refuse', 'skip', 'interpolate']
        skip: leave out the vectors with a missing value; interpolate: fill gaps by straight
        lines (default: refuse)
    normalise : bool
        Give each column the mean 0 and the deviation 1
    radius : float
        Vectors recur when their distance is less than this
    radius_fraction : float
        The radius as a share of the phase space diameter, such as 0.1
    inner_radius : float
        Make it a corridor: nearer vectors do not recur (default: 0)
    joint_radius : float
        The radius for the series of `joint`, if it is another
    rate : float
        Choose the radius at which this share of all cells recurs, such as 0.05
    neighbours : int
        Choose a radius for each column at which this many of its cells recur
    metric : Literal['euclidean', 'maximum', 'manhattan']
        The distance between vectors (default: euclidean)
    compare : Literal['less', 'at-most']
        How the distance of vectors that recur compares with the radius (default: less)
    precision : Literal[32, 64]
        Bits of the arithmetic (default: 64)
    convention : Literal['pyrqa', 'accrqa', 'julia', 'pyunicorn', 'crqa']
        Give that tool's numbers, by taking its defaults and its plain arithmetic
    theiler : int
        Count no diagonal lines where |i - j| is less than this (default: 1, or 0 with `cross`)
    theiler_lines : Literal['diagonal', 'both', 'upper-diagonal']
        Whether that holds for vertical lines too, or with `cross` only where j >= i (default:
        diagonal)
    rr : Literal['all', 'outside', 'outside-over-all']
        Whether RR leaves that window out of the points and the cells, or of the points alone
        (default: all)
    border : Literal['keep', 'drop', 'drop-white']
        What becomes of lines that touch the border of the matrix (default: keep)
    recurrence_times : bool
        Add MRT, RTE and NMPRT
    trend : bool
        Add TREND, and store the rate of each diagonal
    min_diagonal : int
        Shortest diagonal line (default: 2)
    min_vertical : int
        Shortest vertical line (default: 2)
    min_white : int
        Shortest white vertical line (default: 2)
    image : int
        Most pixels along a side of the recurrence plot in an HDF5 result; 0 for none (default:
        1024)
    window : int
        Analyse each stretch of this many vectors on its own
    step : int
        From one window's start to the next (default: the window)
    prune : Literal['on', 'off']
        Rule out cells in bulk; changes the speed, never the answer (default: where it pays)
    tile : int
        Longest edge of a tile; changes the speed, never the answer (default: by device)
    devices : int
        OpenCL devices to share the tiles among (default: all that fit `device`)
    design : Literal['tuned', 'operators', 'a', 'b', 'c', 'd', 'e', 'grid-atomics', 'grid-sorting', 'kd-tree', 'scalar', 'approximate']
        The method; all but the first are for measuring (default: tuned)
    layout : Literal['column', 'row']
        For the operators: how the vectors lie in memory
    matrix : Literal['byte', 'bit', 'sparse']
        How they hold the matrix
    reuse : Literal['stored', 'recycled', 'recomputed']
        Whether they create it first, keep it from the vertical lines, or do without
    unroll : int
        The unroll factor of their loops along a line
    optimiser : Literal['on', 'off']
        Whether the OpenCL compiler optimises them
    strategy : Literal['random', 'epsilon-greedy', 'vw-greedy', 'epsilon-first', 'epsilon-decreasing']
        Choose for each tile among those of the first four that are not given
    strategy_seed : int
        For the order in which it tries them (default: 0)
    cross : Any
        Compare with the vectors of this series, which make the columns
    cross_column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    cross_skip_lines : int
        Lines to ignore at the top of a text file
    cross_time_column : str | float
        The column with each row's time (default: the first with dates)
    cross_rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    joint : Any
        Keep the cells in which this series recurs too
    joint_column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    joint_skip_lines : int
        Lines to ignore at the top of a text file
    joint_time_column : str | float
        The column with each row's time (default: the first with dates)
    joint_rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        Lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        What stands between cells (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        What a row without any value means
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        Rows in a second, in place of a time column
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
        CPU threads (default: OMP_NUM_THREADS, or all cores)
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
        Samples in a window; auto takes the period of the series (default: auto)
    max_window : int
        Also take longer windows, up to this length
    window_step : int
        The step between those lengths (default: the least that gives at most 32)
    raw : bool
        Compare the values as they are, not z-normalised
    power : int
        With `raw`, the power of the Minkowski distance; 1 sums the differences (default: 2)
    standardise : bool
        With `raw`, first give each column the mean 0 and the deviation 1
    missing : Literal['skip', 'interpolate']
        skip: leave out the windows with a missing value; interpolate: fill gaps by straight
        lines (default: skip)
    neighbours : int
        Keep this many nearest neighbours, and rank the discords by the last (default: 1)
    include : str | float
        Of several columns, these count in every profile
    largest_first : bool
        Of several columns, each profile takes those that differ most, not least
    exclusion : int
        A neighbour in the same series lies more than this far away (default: window / 4,
        rounded up)
    fraction : float
        Visit only this share of the diagonals, for a partial result (default: 1)
    seed : int
        Picks the diagonals for `fraction` (default: 0)
    design : Literal['tuned', 'scrimp', 'reduced', 'blocked', 'blocked-simd']
        The kernel; all but the first are the thesis's, without its guarantee of exactness
        (default: tuned)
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
        List the longest chain: a pattern that drifts from one time to the next
    tile : int
        Longest edge of a tile; changes the speed (default: 262144)
    block_length : int
        Diagonals in a block of the blocked designs (default: 500)
    prune : Literal['on', 'off']
        Rule out cells in bulk; changes the speed, never the answer (default: where it pays)
    against : Any
        Find the neighbours in this series, not in `data` itself
    extend : Any
        A result for the first rows of `data`; only the new windows are computed
    against_column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    against_skip_lines : int
        Lines to ignore at the top of a text file
    against_time_column : str | float
        The column with each row's time (default: the first with dates)
    against_rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        Lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        What stands between cells (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        What a row without any value means
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        Rows in a second, in place of a time column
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
        CPU threads (default: OMP_NUM_THREADS, or all cores)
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
        Samples in a window; auto takes the shortest that resembles the series (default: auto)
    count : int
        The number of regimes, if you know it
    significance : float
        The largest p-value of a change (default: 1e-15, or 1e-30 for several columns)
    seed : int
        Draws the faint noise that breaks ties (default: 0)
    raw : bool
        Compare the values as they are, not z-normalised
    standardise : bool
        With `raw`, first give each column the mean 0 and the deviation 1
    missing : Literal['skip', 'interpolate']
        skip: leave out the windows with a missing value; interpolate: fill gaps by straight
        lines (default: skip)
    column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        Lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        What stands between cells (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        What a row without any value means
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        Rows in a second, in place of a time column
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
        CPU threads (default: OMP_NUM_THREADS, or all cores)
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
        Samples in a window; auto takes the period of the first series (default: auto)
    share : float
        MPdist is the distance within which so many windows have a neighbour, as a share of the
        two lengths (default: 0.05)
    raw : bool
        Compare the values as they are, not z-normalised
    power : int
        With `raw`, the power of the Minkowski distance; 1 sums the differences (default: 2)
    missing : Literal['skip', 'interpolate']
        skip: leave out the windows with a missing value; interpolate: fill gaps by straight
        lines (default: skip)
    column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        Lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        What stands between cells (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        What a row without any value means
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        Rows in a second, in place of a time column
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
        CPU threads (default: OMP_NUM_THREADS, or all cores)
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
        The same in samples
    top : int
        List this many matches (default: the best, or all within `threshold`)
    threshold : float
        List only matches at this distance or less
    exclusion : int
        Drop the starts this near to a better match (default: half the query; 0 lists every
        start)
    raw : bool
        Compare the values as they are, not z-normalised
    query_per_row : bool
        Each row of the query's table is a query; missing values may fill up the shorter
    split_query : int
        The query's table holds several queries of N rows each
    design : Literal['tuned', 'baseline', 'paper']
        The method; the last two are for measuring, and the paper's is approximate (default:
        tuned)
    corner : int
        Samples at each end that the paper's LB_pDTW takes (default: 3)
    cold_build : bool
        Build the paper's program past the driver's cache, to time that
    trace : bool
        Also store every window's lower bounds and distance
    tile : int
        Windows in a block of the series; changes the speed and the memory
    query_column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    query_skip_lines : int
        Lines to ignore at the top of a text file
    query_time_column : str | float
        The column with each row's time (default: the first with dates)
    query_rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        Lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        What stands between cells (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        What a row without any value means
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        Rows in a second, in place of a time column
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
        CPU threads (default: OMP_NUM_THREADS, or all cores)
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
        Say how often this many resamples give each edge and mark (default: 0)
    ordinal : str | float
        The numbers in these columns are in the right order, whatever the data suggest
    design : Literal['tuned', 'published', 'per-structure', 'no-log', 'local-memory']
        The method: published is BCCD as in its paper, the rest are the thesis's for measuring,
        and no-log is wrong on purpose (default: tuned)
    max_size : int
        Take the published method, with sets of up to this many variables (default: 5)
    alpha_w : float
        Take the published method, with this many degrees of freedom in its prior (default: the
        variables + 2)
    prior_scale : float
        Take the published method, with this times the identity as its prior's matrix (default:
        1)
    precision : Literal[32, 64]
        Bits in the scores of the thesis's designs (default: 64)
    cause : str | float
        It is known that A causes B, directly or not
    not_cause : str | float
        It is known that it does not; * is any variable
    tiers : str | float
        No variable causes one of an earlier tier; * is all the others
    forbid : str | float
        There is no edge A --> B
    require : str | float
        There is an edge A --> B
    tile : int
        Sets in a batch of the published method; changes the speed and the memory
    repeat : int
        Score each set of five this many times, for measuring (default: 1)
    knowledge : Any
        A knowledge file of Tetrad, with tiers and forbidden or required edges
    column : str | float | list[Any]
        Columns to read, counted from 0 (default: all)
    skip_lines : int
        Lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        What stands between cells (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        What a row without any value means
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    drop_column : str | float | list[Any]
        Read all columns but these
    dot : str | float
        Also write the graph for Graphviz
    graphml : str | float
        Also write it as GraphML
    tetrad : str | float
        Also write it in Tetrad's text form
    adjacency : str | float
        Also write its matrix in pcalg's coding, as CSV
    statements : str | float
        Also write the ranked statements, as CSV
    device : str
        Where to compute (default: auto)
    threads : int
        CPU threads (default: OMP_NUM_THREADS, or all cores)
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
        skip: leave out the vectors with a missing value; interpolate: fill gaps by straight
        lines (default: refuse)
    column : str | float | list[Any]
        Columns to read, counted from 0 (default: the only numeric one)
    skip_lines : int
        Lines to ignore at the top of a text file
    time_column : str | float
        The column with each row's time (default: the first with dates)
    rows : str | slice | tuple[int | None, int | None]
        Rows of values to read, from A up to but not including B, counted from 0
    encoding : str | float
        The encoding of a text file, such as utf-16 or windows-1252 (default: utf-8)
    header : bool
        Whether a first row of numbers names the columns (default: detected)
    separator : Literal['comma', 'semicolon', 'tab', 'space']
        What stands between cells (default: detected)
    decimal : Literal['point', 'comma']
        The decimal mark (default: detected)
    blank : Literal['skip', 'missing']
        What a row without any value means
    missing_marker : str | float | list[Any]
        Numbers or words that stand for a missing value, such as -999; none says that an outlier
        is a value
    sampling_rate : float
        Rows in a second, in place of a time column
    resample : str | float
        Put the rows on an even grid in time, such as 15min, 1h or 0.5
    sort_by_time : bool
        Put the rows in the order of their times
    date_order : Literal['day-first', 'month-first']
        How to read 01/02/2024 (default: so that the steps are even)
    progress : bool
        Whether a long call shows a bar (default: in a notebook or a terminal)
    """
