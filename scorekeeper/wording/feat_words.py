"""The line that a win earned."""

from scorekeeper.gin.feats import Feat
from scorekeeper.i18n import _, ngettext


def describe_feat(feat: Feat | None) -> str:
    match feat:
        case Feat("shutout"):
            return _("Shutout")
        case Feat("comeback", points):
            return _("Came back from %(points)s behind", points=points)
        case Feat("milestone", games):
            return _("Game number %(number)s together", number=games)
        case Feat("shortest", rounds):
            return ngettext(
                "Quickest win yet: %(num)s round", "Quickest win yet: %(num)s rounds", rounds
            )
        case Feat("biggest", points):
            return _("Biggest round yet: %(points)s", points=points)
        case Feat("lead"):
            return _("Into the lead in games won")
        case Feat("streak", wins):
            return ngettext("%(num)s win in a row", "%(num)s wins in a row", wins)
    return ""
