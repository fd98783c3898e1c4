"""What the stakes of many games add up to."""

from collections import defaultdict
from decimal import Decimal

from sqlalchemy import Connection, func, or_, select

from scorekeeper.gin.rules import Rules
from scorekeeper.gin.stakes import has_stake
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models import PaymentRow, PlayerRow, ResultRow
from scorekeeper.store.statistics.selection import Results

HAS_STAKE = or_(ResultRow.stake != "", ResultRow.game_stake != "")


def plays_for_money(connection: Connection, group_id: int) -> bool:
    """Whether the group has a game with a stake, or a payment. If not, no page speaks of money."""
    a_stake = select(ResultRow.game_id).where(revealed(ResultRow, group_id), HAS_STAKE)
    a_payment = select(PaymentRow.id).filter_by(group_id=group_id, taken_back=False)
    return bool(connection.scalar(select(or_(a_stake.exists(), a_payment.exists()))))


def who_played_for(connection: Connection, group_id: int, rules: Rules) -> list[str]:
    """The names of all who have had a game with these stakes."""
    if not has_stake(rules):
        return []
    game_stake = "" if rules.is_running_tally else rules.game_stake or ""
    staked = select(ResultRow.player_id).filter_by(stake=rules.stake or "", game_stake=game_stake)
    players = PlayerRow.id.in_(staked.where(revealed(ResultRow, group_id)))
    return list(connection.scalars(select(PlayerRow.name).where(players)))


def nets_by_player(results: Results) -> dict[int, Decimal]:
    """What each player of a game with a stake has won, exactly, whether paid or not."""
    sums = _with_stakes(results).sums(
        ["player_id", "stake", "game_stake"], ["half_stakes_won", "half_game_stakes_won"]
    )
    nets: dict[int, Decimal] = defaultdict(Decimal)
    for (player_id, stake, game_stake), won in sums.items():
        nets[player_id] += Decimal(stake or 0) * won["half_stakes_won"] / 2
        nets[player_id] += Decimal(game_stake or 0) * won["half_game_stakes_won"] / 2
    return dict(sorted(nets.items()))


def days_with_stakes(results: Results) -> Dates:
    """From the first to the last. Both are empty if there are none."""
    staked = _with_stakes(results)
    query = select(func.min(ResultRow.date), func.max(ResultRow.last_date))
    whole = results.connection.execute(query.where(*staked.conditions)).one()
    days = [day for day in whole if day is not None]
    days += [part[end] for part in staked.parts for end in ("date", "last_date")]
    return Dates(min(days, default=""), max(days, default=""))


def _with_stakes(results: Results) -> Results:
    parts = [part for part in results.parts if part["stake"]]
    return Results(results.connection, [*results.conditions, HAS_STAKE], parts)
