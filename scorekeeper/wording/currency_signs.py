"""The signs that people type with an amount of money. The script reads the same tables."""

_DOLLARS = ("USD", "CAD", "AUD", "NZD", "MXN", "SGD", "HKD", "TWD", "ARS", "CLP", "COP", "BRL")
# Each sign maps to the currencies that it can stand for, the likeliest first.
SIGNS = {
    "$": _DOLLARS,
    "¢": (*_DOLLARS, "EUR"),
    "dollar": _DOLLARS,
    "dollars": _DOLLARS,
    "us$": ("USD",),
    "c$": ("CAD",),
    "ca$": ("CAD",),
    "a$": ("AUD",),
    "nz$": ("NZD",),
    "mx$": ("MXN",),
    "r$": ("BRL",),
    "€": ("EUR",),
    "euro": ("EUR",),
    "euros": ("EUR",),
    "£": ("GBP",),
    "p": ("GBP",),
    "¥": ("JPY", "CNY"),
    "円": ("JPY",),
    "元": ("CNY", "TWD"),
    "₪": ("ILS",),
    "₹": ("INR",),
    "₩": ("KRW",),
    "₺": ("TRY",),
    "₽": ("RUB",),
    "₴": ("UAH",),
    "₱": ("PHP",),
    "฿": ("THB",),
    "zł": ("PLN",),
    "kč": ("CZK",),
    "ft": ("HUF",),
    "fr": ("CHF",),
}
# Too many currencies share these signs for any one to be the likeliest.
VAGUE_SIGNS = {"", "c", "ct", "cent", "cents", "kr"}
HUNDREDTHS = {"¢", "c", "ct", "cent", "cents", "p"}
