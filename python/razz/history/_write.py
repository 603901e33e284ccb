from collections.abc import Iterable

from razz._base.files import FilePath
from razz._core import Hand
from razz.history._record import Record


def write_hands(path: FilePath, hands_or_records: Iterable[Hand | Record]) -> None:
    """Write hands as PHH: just one if the name ends with .phh, and otherwise any number, as PHHS.

    The file appears only once it is whole. It holds every card dealt, hidden ones too.
    """
    # Imported late, as the parsers are.
    from razz.history.phh._writer import fields_of_hand, fields_of_record, phh_writer

    given: object = hands_or_records
    with phh_writer(path) as write:
        for item in [given] if isinstance(given, Hand | Record) else hands_or_records:
            if isinstance(item, Record):
                write(fields_of_record(item))
            elif isinstance(item, Hand):
                write(fields_of_hand(item, None, None))
            else:
                raise TypeError(f"write_hands takes hands and records, not {type(item).__name__}")
