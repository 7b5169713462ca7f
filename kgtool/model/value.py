"""The base of every model class."""

import msgspec


class Value(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """An immutable record that the parse cache can store as plain, validated data.

    Values form trees, never cycles, which is what makes `gc=False` safe.
    """
