"""Many elliptic-curve operations at once, on any curve, in constant time.

>>> curve = Curve("P-256")
>>> products = curve.multiply([2, 3], curve.generator)
>>> bytes(products[0]).hex()[:16]
'037cf27b188d034f'

Curve has the arithmetic, PrivateKey and PublicKey have ECDH, signatures and encryption. The modules ecdsa, bip340
and ed25519 verify batches of plain bytes, and psi has private set intersection.

A Python int is neither constant-time nor wiped, so keep secrets in Scalars and keys.
"""

from . import _native, bip340, ecdsa, ed25519, psi
from ._agreement import derive_batch
from ._batches import Points, PreparedPoint, Scalars
from ._curve import Curve
from ._devices import Device, device_problems, devices
from ._hashes import hmac, sha256
from ._keys import PrivateKey, PublicKey, verify_batch
from ._status import ItemError, Status

__version__: str = _native.version
__all__ = [
    "Curve",
    "Device",
    "ItemError",
    "Points",
    "PreparedPoint",
    "PrivateKey",
    "PublicKey",
    "Scalars",
    "Status",
    "bip340",
    "derive_batch",
    "device_problems",
    "devices",
    "ecdsa",
    "ed25519",
    "hmac",
    "psi",
    "sha256",
    "verify_batch",
]

# Pickles and messages then use the public names, which stay.
for _name in set(__all__) - {"bip340", "ecdsa", "ed25519", "psi"}:
    globals()[_name].__module__ = __name__
