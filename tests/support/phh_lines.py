"""Hands as lists of PHH actions."""


def split(text):
    return [action.strip() for action in text.split(";")]


# Both make 6-4-3-2-A. The boards tie on fourth street and after.
TIED = split(
    "d dh p1 Ac2c3c; d dh p2 Ad2d3d; p2 pb; p1 cc; d dh p1 4c; d dh p2 4d; p2 cc; p1 cc;"
    "d dh p1 6c; d dh p2 6d; p1 cc; p2 cc; d dh p1 Kc; d dh p2 Kd; p2 cc; p1 cc;"
    "d dh p1 Qc; d dh p2 Qd; p1 cc; p2 cc"
)
# p1 makes a six and p2 an eight, with p2's down cards unseen.
CALLED_DOWN = split(
    "d dh p1 Ac2c3c; d dh p2 ????8d; p2 pb; p1 cc; d dh p1 4c; d dh p2 7d; p1 cc; p2 cc;"
    "d dh p1 6c; d dh p2 6d; p1 cc; p2 cc; d dh p1 Kc; d dh p2 Kd; p1 cc; p2 cc;"
    "d dh p1 Qc; d dh p2 ??; p1 cc; p2 cc"
)
