"""The values in a Penpa+ link, which are UTF-8, deflated and written in base64."""

import base64
import zlib

from encoders import limits
from encoders.errors import InputError


def pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, -zlib.MAX_WBITS)).decode()


def unpack(value: str) -> str:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        packed = base64.b64decode(value + "=" * (-len(value) % 4), validate=True)
        data = inflater.decompress(packed, limits.UNPACKED_CHARACTERS + 1)
        limits.enforce(len(data), limits.UNPACKED_CHARACTERS, "characters in an unpacked link")
        if inflater.eof:
            return data.decode()
    except InputError:
        raise
    except (ValueError, zlib.error):
        pass
    raise InputError("the Penpa+ link is mangled or cut short: it does not unpack")
