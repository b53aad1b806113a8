"""English."""

from gistree.text.languages import english_cues
from gistree.text.languages.language import Language

# Function words only: the usual long lists also drop "fire", "system" and "research".
_STOP_WORDS = """
    a an the this that these those some any each every either neither both all no none another other others
    such own same much many more most few fewer less least several enough
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves one ones
    someone somebody something anyone anybody anything everyone everybody everything nobody nothing
    who whom whose which what when where why how whoever whatever whenever wherever whichever whether
    am is are was were be been being have has had having do does did doing done
    can cannot could may might must shall should will would ought
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd she'll
    it's it'd it'll they're they've they'd they'll that's that'll there's here's who's what's where's let's
    isn't aren't wasn't weren't haven't hasn't hadn't don't doesn't didn't can't couldn't won't wouldn't
    shouldn't mustn't ain't
    about above across after against along amid among around as at before behind below beside besides between
    beyond by despite down during except for from in inside into like near of off on onto out outside over
    per since than through throughout till to toward towards under unlike until up upon versus via with
    within without
    and but or nor so yet if because although though while whereas unless once then else
    also again almost already always anyway ago away back even ever here there hence however indeed instead
    just maybe meanwhile moreover furthermore never nevertheless not now often only otherwise perhaps quite
    rather really still therefore thus together too very well actually
    herein hereby thereof therein thereby whereby
    say says said saying told according get gets got getting go goes going went gonna wanna
    mr mrs ms dr etc e.g i.e s t d ll re ve
    yes yeah yep oh ok okay uh um hmm mm huh ah er please
"""

# Each base, then its forms. Left out are forms that are often another word (left, saw, ground), and
# verbs that say little (make, take, come), which would pass for main subjects if counted together.
_IRREGULAR = """
    arise/arose/arisen bend/bent bleed/bled blow/blew/blown break/broke/broken build/built burn/burnt
    buy/bought catch/caught choose/chose/chosen deal/dealt dig/dug draw/drew/drawn drink/drank
    drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed fight/fought flee/fled fly/flew/flown
    forbid/forbade/forbidden forget/forgot/forgotten freeze/froze/frozen grow/grew/grown hang/hung
    hide/hid/hidden lend/lent lose/lost meet/met pay/paid ride/rode/ridden rise/rose/risen seek/sought
    sell/sold send/sent shake/shook/shaken shrink/shrank/shrunk sing/sang/sung sink/sank/sunk sleep/slept
    speak/spoke/spoken spend/spent steal/stole/stolen strike/struck sweep/swept swim/swam teach/taught
    tear/tore/torn throw/threw/thrown wear/wore/worn win/won withdraw/withdrew/withdrawn
    write/wrote/written child/children foot/feet mouse/mice tooth/teeth wife/wives woman/women
    analysis/analyses crisis/crises criterion/criteria
"""

_TITLES = """
    mr mrs ms mx dr prof rev fr sen sens rep reps gov gen lt col maj capt cmdr adm sgt cpl pvt spc supt
    hon pres atty messrs mt ft approx vs v cf viz e.g i.e
"""

_ABBREVIATIONS = """
    a.m p.m u.s u.n u.k u.s.a d.c n.y l.a inc corp co cos ltd bros jr sr st ave blvd rd dept univ assn est etc
    jan feb aug sep sept oct nov dec apr fig figs var vol pp sec ch eq ref al ph.d
    ala ariz calif colo conn fla ga kan ky md mich minn mo mont neb nev okla tenn va vt wis wyo
    mass ill wash ore pa n.c n.j
"""

_REQUEST_WORDS = """
    describe discuss discussed discussing discussion explain identify include including summarize summarise
    summary overview tell give provide mention
    mentioned regarding concerning happened happen happens know about
"""

_INPUT_WORDS = """
    whole entire main key point points briefly meeting document documents article articles
    text report reports paper story file files plot general topic topics conversation
"""

_SMALL_TALK = """
    sorry thanks thank pardon excuse hello hi hey bye goodbye welcome cheers morning afternoon everyone guys
    sir right alright sure fine good great nice cool perfect exactly absolutely definitely totally certainly
    true correct agreed nope nah yup mhm mmm hm umm uhm erm eh ooh oops wow aha kay
    think thought know mean guess suppose see look looks hear let want wanted need try trying make take
    put come thing things stuff kind sort lot bit little pretty way basically probably obviously
    literally anyways gotta kinda sorta cause dunno thinking sounds talk talking
"""

_PERSONAL = """
    i me my mine myself we us our ours ourselves you your yours yourself i'm i've i'd i'll we're we've we'd
    we'll you're you've you'd you'll let's yes yeah yep oh ok okay uh um hmm mm huh ah er gonna wanna
"""

LANGUAGE = Language(
    "en",
    stop_words=frozenset(_STOP_WORDS.split()),
    stemmer="english",
    irregular={form: entry.split("/")[0] for entry in _IRREGULAR.split() for form in entry.split("/")[1:]},
    titles=frozenset(_TITLES.split()),
    abbreviations=frozenset(_ABBREVIATIONS.split()),
    request_words=frozenset(_REQUEST_WORDS.split()),
    input_words=frozenset(_INPUT_WORDS.split()),
    small_talk=frozenset(_SMALL_TALK.split()),
    personal=frozenset(_PERSONAL.split()),
    leaning=english_cues.LEANING,
    answer_cues=english_cues.ANSWER_CUES,
    hints_back=english_cues.hints_back,
    points_back=english_cues.points_back,
    definite_phrases=english_cues.definite_phrases,
)
