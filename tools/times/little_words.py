"""The words around and between times."""

from tools.times.rules import Bound, Joint, Kind, Mark, Rule

RULES = (
    Rule(Kind.JOINT, r"and|or|&|vs\.?|versus|than|;", Joint.AND),
    Rule(Kind.JOINT, "[和与及跟、比]|还是|或者?|以及", Joint.AND),
    Rule(Kind.JOINT, r"to|through|thru|until|till?|up to|[-~]|\.\.+", Joint.TO),
    Rule(Kind.JOINT, "一?直到|[到至–—]", Joint.TO),
    Rule(Kind.JOINT, "between", Joint.BETWEEN),
    Rule(Kind.BOUND, "before", Bound.BEFORE),
    Rule(Kind.BOUND, "by", Bound.UNTIL),
    Rule(Kind.BOUND, "after", Bound.AFTER),
    Rule(Kind.BOUND, "from|(?:starting|beginning)(?: from)?", Bound.FROM),
    Rule(Kind.BOUND, "since", Bound.SINCE),
    Rule(Kind.BOUND, "(?:the )?week (?:of|commencing|beginning)", Bound.WEEK_OF),
    Rule(Kind.BOUND_BEHIND, "那一?周|那个星期", Bound.WEEK_OF),
    Rule(Kind.BOUND_BEHIND, "[之以]?前", Bound.BEFORE),
    Rule(Kind.BOUND_BEHIND, "[之以过]?后", Bound.AFTER),
    Rule(Kind.BOUND_BEHIND, "onwards?", Bound.FROM),
    Rule(Kind.BOUND_BEHIND, "开始|起", Bound.FROM),
    Rule(Kind.BOUND_BEHIND, "以来|至今", Bound.SINCE),
    Rule(Kind.MARK, "usual(?:ly)?|typical(?:ly)?|normally|generally|on average", Mark.USUAL),
    Rule(Kind.MARK, "一般|通常|往年|常年|历年", Mark.USUAL),
    Rule(Kind.MARK, "climate", Mark.CLIMATE),
    Rule(Kind.MARK, "气候", Mark.CLIMATE),
    Rule(Kind.MARK, "most recent|so far", Mark.PAST),
    Rule(Kind.MARK, "刚过去的|到目前为止", Mark.PAST),
    Rule(Kind.MARK, "(?:each|every) day|daily", Mark.DAILY),
    Rule(Kind.MARK, "每天", Mark.DAILY),
    Rule(Kind.FILLER, "on|at|in|of|for|the|during|over|around|about|throughout|'s|[,.()@]", None),
    Rule(Kind.FILLER, "all day(?: long)?|(?:whole|entire) day", None),
    Rule(Kind.FILLER, "[的在从于]|左右|之间|期间|为止|那天|当天|时候|全天|一?整天", None),
)
