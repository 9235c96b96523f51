"""Files and the bundled data sets, as tables of pandas."""

import os
from typing import TYPE_CHECKING, Any

import numpy as np

from quadrat.api.tool import prepare, with_keywords
from quadrat.base.project import require_modules
from quadrat.storage.timeline import timeline_in

if TYPE_CHECKING:
    import pandas as pd


@with_keywords
def read(data: str | os.PathLike[str], **keywords: Any) -> "pd.DataFrame":
    """Reads the columns of numbers in a file of any format. Its times become the index."""
    require_modules("quadrat.read()", "pandas")
    import pandas as pd

    arrays = prepare("read", data, keywords).run()["arrays"]
    values, names = arrays["values"], arrays["names"]
    # A series may be saved as one long row.
    if len(values) == 1 and names == list(map(str, range(len(names)))):
        values, names = values.T, names[:1]
    frame = pd.DataFrame(values, columns=names, copy=True)
    if timeline := timeline_in(arrays.get):
        times = timeline.at(np.arange(len(frame)))
        if timeline.unit.startswith("date"):
            times = np.round(times * 1e6).astype("datetime64[us]")
        elif timeline.unit != "number":
            times = np.round(times * 1e9).astype("timedelta64[ns]")
        frame.index = pd.Index(times, name="time")
    return frame


def dataset(name: str) -> "pd.DataFrame":
    """Returns one of the real data sets of the tutorials. `quadrat dataset` gives its source."""
    require_modules("quadrat.dataset()", "h5py", "jsonschema", "pandas", "ruamel")
    import pandas as pd

    from quadrat.study.catalogue import packaged_days, packaged_table

    names, values = packaged_table(name)
    return pd.DataFrame(values, packaged_days(name, len(values)), names)
