"""What trackers and PokerKit need of the hands that we write."""

import io
import re
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from pokerkit import HandHistory

import razz
from paths import DATA, EXAMPLES
from razz import Hand, Rules, format_hand

TEXT = (EXAMPLES / "pokerstars.txt").read_text("utf-8")
WINAMAX = (DATA / "rooms" / "winamax.txt").read_text("utf-8")
HAND = razz.play_hand(["tight", "loose"], seed=1, number=1)


@pytest.fixture
def converted(run, tmp_path):
    """A file's text after it has gone to PHH and on to PokerStars text, which must read back."""

    def convert(source):
        if isinstance(source, str):
            (tmp_path / "source").write_text(source, "utf-8")
            source = tmp_path / "source"
        assert run("replay", source, "--out", tmp_path / "a.phhs", "--force")[0] == 0
        assert run("replay", tmp_path / "a.phhs", "--out", tmp_path / "a.txt", "--force")[0] == 0
        return (tmp_path / "a.txt").read_text("utf-8")

    return convert


def read(text):
    return list(razz.read_hands(io.BytesIO(text.encode())))


@pytest.mark.parametrize(
    ("own", "eastern"),
    [
        ("2026/07/04 18:05:10 UTC", "2026/07/04 14:05:10"),
        ("2026/01/04 18:05:10 UTC", "2026/01/04 13:05:10"),
        ("2026/07/04 3:05:10 CET", "2026/07/03 21:05:10"),
        ("2026/03/20 18:05:10 CET", "2026/03/20 13:05:10"),  # when only America has summer time
        ("2026/07/04 18:05:10 PT", "2026/07/04 21:05:10"),
        ("2026/07/04 18:05:10 IST [2026/07/04 8:35:10 ET]", "2026/07/04 8:35:10"),
    ],
)
def test_a_time_keeps_its_zone_and_gains_new_yorks(converted, own, eastern):
    header = converted(re.sub(r"\d{4}/.*", own, TEXT, count=1)).partition("\n")[0]
    assert header.endswith(f" - {own.partition(' [')[0]} [{eastern} ET]")


def test_a_zone_that_is_not_known_is_not_called_new_yorks(converted):
    text = converted(re.sub(r"\d{4}/.*", "2026/07/04 18:05:10 XYZ", TEXT, count=1))
    assert text.partition("\n")[0].endswith(" - 2026/07/04 18:05:10 XYZ")


@pytest.mark.parametrize(
    "time",
    [
        datetime(2026, 7, 1, 18, tzinfo=ZoneInfo("Asia/Kolkata")),
        datetime(2026, 7, 1, 18, tzinfo=timezone(timedelta(hours=-3, minutes=-30))),
        datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Paris")),
    ],
)
def test_a_zone_goes_through_phh(converted, time):
    eastern = time.astimezone(ZoneInfo("America/New_York"))
    text = converted(format_hand(HAND, viewer=0, format="phh", time=time))
    assert f"{eastern:%Y/%m/%d} {eastern.hour}:{eastern:%M:%S} ET" in text


def test_a_tournaments_header(converted):
    text = format_hand(HAND, viewer=0, id=5, tournament=770, level=14)
    assert text.split("\n")[:2] == [
        "PokerStars Hand #5: Tournament #770, Freeroll  Razz Limit - Level XIV (10/20) - "
        "1970/01/01 0:00:00 ET",
        "Table '770 1' 8-max",
    ]
    assert list(razz.review(read(text), "Player1").totals) == ["tournament chips"]
    assert (
        converted(format_hand(HAND, viewer=0, format="phh", id=5, tournament=770, level=14)).split(
            "\n"
        )[:2]
        == text.split("\n")[:2]
    )
    paid = text.replace("Freeroll ", "$20+$2 USD")
    assert converted(paid).split("\n")[0] == paid.split("\n")[0]
    for options in ({"level": 2}, {"tournament": 7, "currency": "USD"}, {"tournament": 0}):
        with pytest.raises(razz.RazzError, match="tournament"):
            format_hand(HAND, viewer=0, **options)


@pytest.mark.parametrize(
    ("stated", "written"),
    [
        ("$1,000+$50 USD", "$1000+$50 USD"),
        ("0,90€ + 0,10€", "€0.90+€0.10 EUR"),
        ("₹100+₹10 INR", "₹100+₹10 INR"),
        ("$5.00 USD", "$5+$0 USD"),
        ("$5+$5+$1 CAD", "$5+$5+$1 CAD"),
        ("500FPP", "500FPP"),
        ("100+9", "100+9"),
    ],
)
def test_a_buy_in_is_kept(converted, stated, written):
    text = format_hand(HAND, viewer=0, tournament=7).replace("Freeroll ", stated)
    assert f"Tournament #7, {written} Razz Limit" in converted(text)


def test_winamax_gives_the_tournaments_number_with_the_table(converted):
    text = re.sub(r"([\d.]+)€", lambda amount: f"{100 * float(amount[1]):.0f}", WINAMAX)
    text = text.replace("CashGame", 'Tournament "Mix" buyIn: 9€ + 1€ level: 7')
    text = text.replace("'Alder'", "'Mix(600000002)#003'")
    assert ": Tournament #600000002, €9+€1 EUR Razz Limit - Level VII (100/200)" in converted(text)


def test_an_offset_from_utc(converted):
    text = converted(re.sub(r"\d{4}/.*", "2026/07/04 18:05:10 GMT+3", TEXT, count=1))
    assert text.partition("\n")[0].endswith(" - 2026/07/04 11:05:10 ET")


def test_each_real_hand_keeps_its_kind_of_chips_and_is_the_same_hand(converted, real_hands, run):
    text = converted(real_hands)
    theirs, ours = list(razz.read_hands(real_hands)), read(text)
    assert len(re.findall(r"#\d+: Tournament #\d+, \S.* Razz Limit - Level [IVXLC]+ ", text)) == 18
    for one, other in zip(theirs, ours, strict=True):
        both = razz.review([one, other], one.players[0])
        alone = razz.review([other], other.players[0])
        assert (both.hands, list(both.totals)) == (1, list(alone.totals))


@pytest.mark.parametrize(("code", "stakes"), [("CAD", "$0.10/$0.20"), ("CNY", "¥0.10/¥0.20")])
def test_signs_that_currencies_share(code, stakes):
    text = format_hand(HAND, viewer=0, currency=code)
    assert (f"({stakes} {code})" in text, read(text)[0].currency) == (True, code)


def test_a_returned_ante_comes_after_the_deal():
    hand = Hand(Rules(), [1, 100], seed=1)
    text = format_hand(hand, viewer="dealer")
    assert re.search(
        r"3rd STREET \*\*\*\n(Dealt.*\n){2}Uncalled bet \(1\) returned to Player2", text
    )
    assert read(text)[0].replay().payoffs == hand.payoffs


def test_a_hands_number_fits_63_bits(converted):
    text = converted(WINAMAX + WINAMAX.replace("-312-", "-313-"))
    numbers = {int(number) for number in re.findall(r"Hand #(\d+)", text)}
    assert (len(numbers), max(numbers) < 2**63) == (2, True)
    assert razz.review(read(WINAMAX) + read(text), "Ann").hands == 2


@pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")
@pytest.mark.parametrize("players", [2, 3])
def test_pokerkit_pays_a_winner_who_was_never_asked_to_show(players):
    hand = Hand(Rules(tie_break="seat"), [100] * players, seed=1, showdown="ask")
    while wait := hand.waiting_for:
        hand.act(1) if wait[0] == "action" else hand.muck(wait[1])
    for viewer in ("dealer", *hand.pots[0].winners):
        text = format_hand(hand, viewer=viewer, format="phh")
        assert tuple(list(HandHistory.loads(text))[-1].stacks) == hand.stacks
        assert "show" not in [event.kind for event in read(text)[0].replay().events]
