"""Whether a file is on another machine, where SQLite's write-ahead log is not safe."""

from pathlib import PurePath

import psutil

_NETWORK_FILE_SYSTEMS = frozenset(
    [
        *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "afs", "webdav", "davfs"),
        *("ceph", "lustre", "9p", "vboxsf", "fuse.sshfs", "fuse.glusterfs", "fuse.rclone"),
    ]
)


def is_on_network(file: PurePath) -> bool:
    """The path must be resolved. On Windows, that turns a mapped drive into its share."""
    if file.drive:
        return not file.drive.endswith(":")
    mounts = [m for m in psutil.disk_partitions(all=True) if file.is_relative_to(m.mountpoint)]
    # Of two mounts at one point, the later one covers the earlier.
    mounts.sort(key=lambda mount: len(mount.mountpoint))
    return bool(mounts) and mounts[-1].fstype in _NETWORK_FILE_SYSTEMS
