"""A program for STUMPY, which prints its answers as JSON.

With STUMPY 1.14 installed, this renews tests/fixtures/stumpy-1.14.json:

    python tests/support/stumpy_program.py > tests/fixtures/stumpy-1.14.json
"""

import json

import numpy as np


def answers(stumpy):
    random = np.random.RandomState(7)
    x, y, z = (random.normal(size=size).cumsum() for size in (70, 50, 45))
    table = random.normal(size=(3, 50)).cumsum(axis=1)
    table[:2, 34:44] = table[:2, 5:15] + 0.01 * random.normal(size=(2, 10))
    gappy = np.where(np.arange(70) == 30, np.nan, x)
    profile = stumpy.stump(x, 8)
    distances, indices = stumpy.mstump(table, 8)
    starts = distances.argmin(axis=1)
    neighbours = indices[np.arange(3), starts]
    ideal = np.linspace(1, 30, 63)
    found = {
        "stump": profile,
        "stump, gap": stumpy.stump(gappy, 8),
        "stump, k": stumpy.stump(x, 8, k=3),
        "stump, join": stumpy.stump(x, 8, y, ignore_trivial=False, k=2),
        "aamp": stumpy.aamp(x, 8, k=2),
        "aamp, p": [stumpy.aamp(y, 8, p=p) for p in (1.0, 3.0)],
        "mstump": [distances, indices],
        "mstump, raw": stumpy.mstump(table, 8, normalize=False),
        "mstump, discords": stumpy.mstump(table, 8, include=[2], discords=True),
        "subspace": stumpy.subspace(table, 8, starts[1], neighbours[1], 1),
        "mdl": stumpy.mdl(table, 8, starts, neighbours),
        "mass": [stumpy.mass(y[:8], gappy), stumpy.mass(y[:8], x, normalize=False)],
        "match": stumpy.match(x[10:18], x, max_distance=2.0),
        "motifs": stumpy.motifs(x, profile[:, 0], max_distance=2.0, cutoff=2.0, max_motifs=3),
        "mmotifs": stumpy.mmotifs(table, distances, indices),
        "fluss": stumpy.fluss(profile[:, 1], 3, 3, 2, ideal),
        "atsc": stumpy.atsc(profile[:, 2], profile[:, 3], 2),
        "allc": stumpy.allc(profile[:, 2], profile[:, 3])[1],
        "mpdist": [stumpy.mpdist(x, y, 8), stumpy.mpdist(x, y, 8, k=20, normalize=False)],
        "ostinato": stumpy.ostinato([x, y, z], 8),
        "snippets": stumpy.snippets(x, 12, 2, percentage=0.5),
    }
    streams = {
        "stumpi": stumpy.stumpi(x, 8, egress=False, k=2),
        "stumpi, egress": stumpy.stumpi(x, 8, normalize=False),
        "floss": stumpy.floss(profile, x, 8, 3, 1, custom_iac=ideal),
    }
    for name, stream in streams.items():
        for value in y[:20]:
            stream.update(value)
        own = stream.cac_1d_ if name == "floss" else stream.left_P_
        found[name] = [stream.P_, stream.I_, stream.T_, own]
    # STUMPY draws from NumPy's global generator.
    np.random.seed(1)
    partial = stumpy.scrump(x, 8, percentage=0.2, pre_scrump=True)
    partial.update()
    found["scrump"] = [partial.P_, partial.I_, partial.left_I_]
    pan = stumpy.stimp(z, 6, 12, percentage=1.0)
    for _ in range(4):
        pan.update()
    found["stimp"] = [pan.M_, pan.P_[:4], pan.pan(contrast=False, binary=False)]
    stumpy.config.STUMPY_EXCL_ZONE_DENOM = 1
    found["stump, exclusion"] = stumpy.stump(x, 8)
    stumpy.config.STUMPY_EXCL_ZONE_DENOM = 4
    return {name: _plain(value) for name, value in found.items()}


def _plain(value):
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(item) for item in value]
    return round(float(value), 7) if isinstance(value, float) else int(value)


if __name__ == "__main__":
    import stumpy

    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in answers(stumpy).items())
    print("{" + ",\n".join(lines) + "}")
