"""Changes Quadrat's files behind its back."""

import hashlib

import h5py


def documented_digest(path):
    with h5py.File(path) as file:
        items = [
            (f"{group}/{key}", file[group].attrs[key])
            for group in ("parameters", "summary")
            for key in sorted(file[group].attrs)
        ]
        items += [
            (name, file[name][()]) for name in sorted(file) if isinstance(file[name], h5py.Dataset)
        ]
        digest = hashlib.sha256(f"{file.attrs['kind']}\n".encode())
    for name, value in items:
        if isinstance(value, str):
            kind, shape, data = "text", [len(value.encode())], value.encode()
        elif value.dtype == object:
            kind, shape, data = "texts", value.shape, b"".join(text + b"\0" for text in value)
        else:
            kind, shape, data = value.dtype.name, value.shape, value.tobytes()
        digest.update(f"{name} {kind} [{','.join(map(str, shape))}]\n".encode() + data)
    return digest.hexdigest()


def change(path, name, edit, fresh_digest=True):
    """Replaces a dataset, or an attribute such as summary/RR, by what `edit` makes of it."""
    with h5py.File(path, "r+") as file:
        if name in file:
            values = file[name][()]
            edit(values)
            file[name][...] = values
        else:
            group, _, key = name.rpartition("/")
            file[group].attrs[key] = edit(file[group].attrs[key])
    if fresh_digest:
        digest = documented_digest(path)
        with h5py.File(path, "r+") as file:
            file.attrs["digest"] = digest


def adding(place, amount):
    def edit(values):
        values[place] += amount

    return edit
