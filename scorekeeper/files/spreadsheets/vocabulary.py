"""The words of score sheets in English, Spanish, French and German, without case or accents."""

import re
import unicodedata
from functools import lru_cache

from scorekeeper.gin.rounds import Result

from .plan import Role


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


@lru_cache(2048)
def plain_words(text: str) -> str:
    """Return the text in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:80].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


DAYS = _words("day, dia, jour, tag")
CLOCKS = _words("time, start, started, hora, heure, zeit, uhrzeit")
TABLES = _words("table, table no, mesa, tisch")
TOTALS = _words(
    "total, totals, running total, running, cumulative, total points, total score, sum, subtotal, "
    "totales, suma, acumulado, totaux, somme, cumul, gesamt, summe, gesamtpunkte, zwischensumme, "
    "zwischenstand, endstand, insgesamt, grandtotal"
)
FINALS = _words("final, final score, final scores, resultado, resultat, ergebnis")
WINS = _words("wins, games won, games, victorias, victoires, siege")
# “My score” belongs to the player whom a column of winners calls “Me”.
SPEAKERS = {"my": "Me", "mis": "Yo", "meine": "Ich"}
LOSERS = _words(
    "loser, losing, lost, lost by, who lost, opponent, opp, against, defender, other, vs, versus, "
    "their, perdedor, rival, oponente, perdant, adversaire, verlierer, gegner"
)
HEADINGS = {
    Role.DATE: DAYS
    | _words(
        "date, when, played, played on, date played, game date, date time, timestamp, data, "
        "fecha, datum, spieltag"
    ),
    Role.MONTH: _words("month, mes, mois, monat"),
    Role.YEAR: _words("year, yr, ano, annee, jahr"),
    Role.SESSION: _words("session, night, evening, sesion, noche, seance, soiree, sitzung, abend"),
    Role.GAME: _words("game, match, partida, juego, partie, jeu, spiel"),
    Role.ROUND: _words(
        "round, hand, deal, rd, rnd, ronda, mano, manche, donne, tour, ronde, runde"
    ),
    Role.NAME: LOSERS | _words("player, name, jugador, nombre, joueur, nom, spieler"),
    Role.WINNER: _words(
        "winner, winning, won, won by, who won, scorer, scored by, round winner, hand winner, "
        "game winner, ganador, ganadora, gagnant, gagnante, vainqueur, gewinner, sieger"
    ),
    Role.KNOCKER: _words(
        "knocker, knocked, knocked by, who knocked, went out, who went out, went out by, out, "
        "who, by, cierra, quien cierra, cerro, frappeur, qui frappe, klopfer, geklopft, "
        "quien cerro, qui a frappe, qui a abattu, wer hat ausgemacht"
    ),
    Role.OUTCOME: _words("outcome, result, how, type, ending, resultado, resultat, ergebnis"),
    Role.POINTS: TOTALS
    | _words(
        "points, pts, score, scores, points scored, points won, round score, hand score, final, "
        "round points, hand points, final score, puntos, puntuacion, tantos, marque, punkte"
    ),
    Role.DEADWOOD: _words(
        "deadwood, dead wood, dw, count, puntos muertos, cartas sueltas, bois mort, restpunkte, "
        "puntos sueltos, points restants"
    ),
    Role.NOTE: _words(
        "note, notes, comment, comments, remark, remarks, memo, nota, notas, comentario, "
        "comentarios, observaciones, remarque, remarques, commentaire, commentaires, notiz, "
        "notizen, bemerkung, bemerkungen, kommentar"
    ),
}
# These words occur in no name of a place or a person.
AVERAGES = _words(
    "average, averages, avg, median, highest, lowest, maximum, minimum, promedio, moyenne, "
    "durchschnitt, mittelwert"
)
# These words label a row that is not a round, or head a column that is not a player's.
STATISTICS = AVERAGES | _words(
    "mean, best, worst, high, low, wins, winner, won, losses, lost, games, difference, diff, "
    "margin, lead, streak, boxes, bonus, bonuses, record, gins, knocks, undercuts, played, owes, "
    "winnings, balance, media, victorias, ganador, diferencia, partidas, victoires, gagnant, "
    "ecart, parties, schnitt, siege, sieger, differenz, spiele"
)
# A heading with one of these words is not a player's name.
NO_NAMES = STATISTICS | _words(
    "id, index, row, number, count, of, game, hand, hands, round, rounds, players, place, "
    "location, venue, where, table, dealer, dealt, time, duration, length, minutes, mins, week, "
    "weekday, season, stake, stakes, bet, money, paid, owed, leader, spread, net, box, knock, "
    "undercut, upcard, limit, target, rank, rating, weather, temperature, temp, percent, "
    "lugar, mesa, numero, duracion, apuesta, manos, lieu, donneur, duree, mise, manches, "
    "ort, tisch, nummer, geber, dauer, einsatz, runden"
)
# A row's label may have these words beside those above, as in “Average per game”.
SMALL_WORDS = _words(
    "per, of, the, in, a, all, so, far, to, date, ever, overall, grand, most, s, for, and, final, "
    "score, scores, points, pts, game, hand, hands, round, rounds, night, month, year, season, "
    "de, del, des, du, par, por, pro, der, puntos, punkte"
)
# A tab with one of these names is a summary of the other tabs.
SUMMARIES = _words(
    "summary, stats, statistics, standings, leaderboard, overview, resumen, estadisticas, resume, "
    "statistiques, bilan, ubersicht, statistik, zusammenfassung"
)
SEAT_WORDS = _words("player, name, team, side, jugador, equipo, joueur, equipe, spieler")
SIDES = _words(
    "home, away, host, guest, visitor, left, right, first, second, one, two, north, south, east, "
    "west, red, blue, me, us, you, them, local, visitante, domicile, exterieur, heim, gast"
)
NOT_PLAYERS = _words("no, nr, n, num, gin, big gin, pot, elo, age, phone, joined")
DRAWS = _words(
    "draw, drawn, tie, tied, nobody, no one, none, void, empate, nadie, nula, nul, nulle, egalite, "
    "unentschieden, remis"
)
OUTCOMES = {
    **dict.fromkeys(
        _words("knock, knocked, knocks, k, cierre, frappe, klopfen, geklopft"), Result.KNOCK
    ),
    **dict.fromkeys(_words("undercut, under cut, u, contre"), Result.UNDERCUT),
    **dict.fromkeys(_words("gin, went gin, g"), Result.GIN),
    **dict.fromkeys(_words("big gin, biggin, supergin, grand gin"), Result.BIG_GIN),
    **dict.fromkeys(DRAWS, Result.DRAW),
}
# The marks are in lower case, and are otherwise compared as they were typed.
WIN_MARKS = {
    **dict.fromkeys(_words("1, w, win, won, x, ✓, ✔, y, yes, true, sí, oui, ja, sieg"), 1),
    **dict.fromkeys(_words("0, l, loss, lose, lost, n, no, false, non, nein"), 0),
}
GAME_LABEL = re.compile(rf"(?:{'|'.join(HEADINGS[Role.GAME])}|g)\s*#?(\d{{1,6}}):?", re.IGNORECASE)
ROUND_LABEL = re.compile(
    rf"(?:{'|'.join(HEADINGS[Role.ROUND])}|[rh#])\s*(\d{{1,6}})", re.IGNORECASE
)
