"""The English cues. `Cues` says what each is for."""


def any_of(words: str) -> str:
    """A group of these alternatives. Within one, `_` stands for a space."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + ")"


def patterns() -> dict[str, object]:
    lead = any_of(
        "okay ok so and then well right yeah yes yep alright all_right good great but now oh ooh ah also"
    )
    start = rf"^(?:{lead} )*"
    adverbs = any_of(
        """just also then now still really probably maybe definitely certainly actually simply quickly
        please all both first perhaps basically like kind_of sort_of try_to try_and go_ahead_and go_and
        have_to need_to start_to possibly at_least somehow hopefully make_sure_to"""
    )
    then = rf" (?:{adverbs} )*"
    going = "(?:going to|gonna)"
    must = any_of("need_to have_to must should ought_to got_to gotta")
    task = any_of(
        """send re-?send e-?mail mail write re-?write draft prepare check double-check ask contact call
        phone ring ping text book order buy pay fix update upload post publish circulate distribute forward
        share submit file review test run re-?run train re-?train implement build create
        make(?!_(?:it|them|that|this|sense|an?_(?:\\w+_)?point)) finish complete finali[sz]e
        organi[sz]e arrange
        schedule set_up follow_up find_out figure_out look_into look_for look_at look_up
        (?:take|have)_a_look work_on work_out work_together work_with think_about come_up_with investigate
        research explore talk_to talk_with speak_to speak_with reach_out get_back get_in_touch chase handle
        take_care deal_with sort_out collect gather bring deliver provide pick_up invite remind inform
        notify tell(?!_(?:you|me|us)) let_\\w+_know confirm sign print install deploy merge edit correct
        revise document evaluate measure compare analy[sz]e process convert translate fill_(?:in|out)
        put_together add draw_up report raise approach interview renew clean ship(?=_(?:you|them|him|her))
        find search verify coordinate register apply integrate finish_off draw sketch dig design develop
        focus_on concentrate_on think_of
        do_(?:the|some|my|your|an?) put(?=_.{1,50}_(?:in|into|on)_(?:the|our|a)_) take_over
        take_the_(?:minutes|notes) keep_\\w+_posted"""
    )
    doing = any_of(
        """working_(?:on|with|together) looking doing thinking sending writing focus\\w+ evaluating designing
        preparing checking testing coming_up"""
    )
    ending = r"finish (?:it )?(?:for today|here)|make (?:an?|some|the) (?:\w+ ){0,2}(?:decision|choice)"
    choice = any_of(
        """go_with go_for go_ahead_with stick_(?:with|to) stay_(?:with|on)
        keep(?!_(?:\\w+ing|on|in|that_in|an_eye)) use drop cancel skip scrap ditch postpone delay
        move(?!_(?:on|to_the_next|along)) push switch choose pick adopt accept approve reject decline hire
        offer charge launch release ship meet hold leave_out remove cut raise lower increase reduce extend
        freeze close split limit include exclude get_rid
        make_(?:it|them|that)(?!_(?:so|somehow|there|in_time)|\\W*$) settle_(?:on|for)
        not(?!_(?:be|have|need|know|make_it|end|discuss|get|see)) give(?!_(?:you|me|it_a)) stop
        call_it(?!_a_day) rename replace aim_(?:for|at) target"""
    )
    idle = any_of(
        """see(?!_(?:if|whether|about|what_i_can|to)) say
        be_(?:honest|back|right_back|brief|quick|frank|clear|late)
        be_(?:able|happy|glad|surprised|away|there|here|on|in|out|off|a|the) tell_you show explain repeat
        describe mention talk(?!_(?:to|with)_(?!you)) discuss start begin get_started get_going get_to
        get_into kick_off move_on move_along go(?:_on|_through|_over|_back|_first|_next|_to|_into|_around|$)
        continue proceed turn_to come_(?:back|to) get_back_to_(?:that|this|it) wrap call_it_a_day
        take_a_(?:break|minute|second|moment) hear listen speak(?!_(?:to|with)) introduce present recap
        summari[sz]e admit bet guess suppose assume hope imagine pretend face know think(?!_about)
        understand remember mean believe agree like love hate miss die kill eat_my cry scream never wait
        hang_on hold_on let_you(?!_know) leave_(?:you|it_there|it_at) stop_there stop_here hand_over pass
        put_it_(?:this|that|another) give_(?:you_an_example|me_a|the_floor) note point_out
        (?:ask|add)_(?:you|a_question|something|one) want wanna need notice end_up lose feel
        have(?!_a_look) decide come_to hit bear_in_mind"""
    )
    day = any_of("(?:mon|tues|wednes|thurs|fri|satur|sun)day tomorrow today tonight")
    month = any_of("january february march april may june july august september october november december")
    month = f"(?:{month}|{any_of('jan feb aug sept? oct nov dec')})"
    ordinal = r"(?:\d{1,2}(?:st|nd|rd|th)|(?:twenty[ -])?(?:first|second|third|\w+(?:[fnvx]|ur|igh|ie)th))"
    number = rf"(?:{ordinal}|\d\d?)"
    date = rf"(?:{month} (?:the )?{number}|(?:the )?{number} (?:of )?{month}|\d{{4}}-\d\d-\d\d)"
    period = any_of("week weekend month quarter sprint year morning afternoon evening")
    hour = r"(?:noon|midday|midnight|\d\d?(?::\d\d)? ?[ap]\.?m\b|\d\d?:\d\d|\w+ o'clock)"
    count = any_of(r"\d+ an? one two three four five six ten a_few a_couple_of few couple_of thirty")
    span = rf"(?:the next )?{count} (?:hour|day|week|month)s?(?! ago)"
    when = (
        rf"(?:(?:(?:this|next|this coming) )?(?<!the ){day}(?: (?:morning|afternoon|evening|night))?"
        rf"(?: {date})?(?: at {hour})?|(?:this|next|the next|the coming) {period}|{date}"
        rf"|(?:the )?end of (?:the |this |next )?(?:day|{period}|{month})|eo[dw](?: {day})?"
        r"|close of business)"
    )
    deadline = (
        rf"(?:{when}|{hour}(?: {day})?|{month}|the {ordinal}(?! \w)|the weekend|then|lunch|christmas"
        r"|(?:the |our )?(?:next |\w+ )?(?:meeting|call|release|deadline)|next time)"
    )
    it = "(?:it|that|this|so)"
    subordinate = any_of(
        "it what how where as if because think guess sure hope here there that way which maybe"
    )
    return {
        "noise": r",|\b(?:u+[hm]+|erm?|e+hm?|you know(?=,)|i mean(?=,))\b|<[^<>]{1,30}>",
        "acts": {
            "settlement": r"\b(?:(?:we|(?:the )?(?:board|committee|team|group|council|wg)|everyone"
            r"|everybody)(?:'ve|'re| have| has| are)? (?:(?:all|now|also|just|finally|therefore) )*"
            r"(?:decided|agreed|resolved (?:to|that)|settled on|chosen|chose|selected|voted|opted|approved"
            r"|agree (?:to|on|that))\b|(?:it's|it is|it was|it has been|that's) "
            r"(?:decided|agreed|resolved|settled) (?:that|to|then)\b"
            r"|(?:decision|consensus|conclusion|verdict|plan) is (?=to|that|we)|(?:i've|has|have) decided\b"
            r"|i(?:'m| am) going with\b|(?:is|are|has been) (?:now |hereby )?"
            r"(?:approved|cancell?ed|adopted)\b|that's(?<=\w that's) (?:final|decided|settled)\W*$"
            r"|(?:we're|we are) (?:not (?!going|\w+thing|talking|saying|getting|seeing|being|having)\w+ing"
            r"|going (?:with|for|ahead)|sticking|staying with|keeping|dropping|cancell?ing|postponing"
            r"|switching|targeting|aiming)\b|^(?:decision|decided|resolved|agreed):"
            rf"|{start}(?=(?:\w+ ){{1,3}}it is(?: then)?[.!]?$)(?!.*\b{subordinate}\b).*)",
            "request": r"\b(?:(?<!what )(?<!when )(?<!how )(?:can|could|would|will) "
            r"(?:you|someone|somebody|anyone|people|everyone)(?: guys| two)?(?: mind| be able to)?|please"
            r"|(?:i'd like|i would like|i need|i want|i(?:'ll| will| would)? ask) "
            r"(?:you|everyone|the \w+(?: \w+)?)(?: all| both| two| guys)? to(?: do is)?|if you could"
            rf"|{start}make sure (?:to|you)|don't forget to|{start}who (?:can|wants to)){then}",
            "promise": rf"\bi(?:'ll| will| shall|(?:'m| am) (?:{going}|planning to|supposed to)| plan to"
            rf"| promise to)(?! not){then}|\bleave (?:it|that) (?:with|to) me|{start}will (?=(?:{task}) )",
            "assignment": rf"(?<![^ @])(?P<name>[\w\[\]]++)(?:'ll| will| (?:is |are )?{going}"
            rf"| (?:is|are) (?:to|supposed to|responsible for)|'s {going}| to(?= (?:{task}) )"
            rf"| (?:has|have|needs|agreed|volunteered|offered) to| should){then}"
            r"|^(?:action(?: item| point)?|to-?do) ?(?::|for|is) ?+(?!\w+ (?:to|will) )",
            "proposal": rf"\b(?:(?:shall|should|can|could|why don't) we|(?:how|what) about|what if we|why not"
            r"|do we (?:want to|wanna|all agree|agree)|(?:i|we)(?:'d| would)? (?:like to )?"
            r"(?:propose|suggest|move|recommend|vote)(?: that| to| for)?(?: we)?|motion to"
            rf"|(?:my|the) (?:proposal|suggestion) is(?: to| that)?){then}",
            "plan": rf"\bwe(?:'ll| will| shall|(?:'re| are)(?: just| not| also)? {going}| gonna| won(?='t))"
            rf"(?:'t)?{then}",
            "urging": rf"\blet(?:'?s| us)(?! know){then}",
            "vacancy": rf"\b(?:someone|somebody|one of us) (?:{adverbs} )?"
            rf"(?:needs to|has to|should|must|will){then}",
            "order": rf"\byou(?: guys| two| all| both)?(?:'ll| will|(?:'re| are)? {going}| {must}|'ve got to"
            rf"| can| could| get to|(?:'re| are) supposed to){then}",
            "offer": rf"\b(?:i (?:{adverbs} )?(?:can|could|{must})|let me|i(?:'m| am) happy to"
            rf"|i've got to){then}",
            "need": rf"\bwe(?:'ve)? (?:{adverbs} )?(?:{must}|shouldn't|don't need(?: to)?|want(?: to)?"
            rf"|need){then}",
            "suggestion": r"\b(?:we (?:could|can|might)|i'd (?:go|say|rather|prefer)"
            rf"|(?:best|better) to){then}",
            "command": rf"{start}(?:just |(?:\w+ )?you )?(?={task} )"
            r"|\b(?:for you|your (?:\w+ )?(?:task|job|assignment)s?)\b ?",
            "requirement": rf"\b(?:it|that|there|they|which)(?:'ll| will| won't|(?:'s| is) {going}| has to"
            rf"| should| must| needs to){then}",
        },
        "task": rf"(?!{ending})(?:be (?:just )?{doing}|{task})\b",
        "choice": rf"{choice}\b",
        "idle": rf"{idle}\b|{ending}",
        "replies": {
            "joke": r".*\b(?:(?:just|only|i'm|i was) (?:kidding|joking)|that was a joke|jk)\b"
            r"|(?:ha ?){2,}|lol\b|.*; ?-? ?\)\W*$",
            "defeated": r".*\b(?:motion|proposal|amendment) (?:\w+ )?(?:fails|failed|lost|defeated"
            r"|withdrawn|rejected)",
            "carried": r".*\b(?:(?:motion|proposal|amendment) (?:\w+ )?"
            r"(?:carrie[sd]|passe[sd]|approved|adopted)|(?:that's|that is|it's) "
            r"(?:agreed|settled|decided|carried|approved|unanimous)|ayes have it"
            r"|(?:hearing|seeing) no(?:ne| objections?))\b|(?:carried|approved|passed|so ordered)\b",
            "deferral": r".*\b(?:(?:come|get|circle) back to (?:it|that|this|you)"
            rf"|(?<!the )(?:park|table|defer|postpone|revisit|shelve) (?:{it}|after|later|next)"
            r"|not (?:for )?now"
            rf"|{it} offline|leave {it} (?:open|for|until)|(?:decide|discuss|talk about|see about|figure) "
            rf"(?:{it} )?(?:out )?(?:later|next|another)|(?:have|need) to (?:check|ask|find out|think about)"
            rf"|can't (?:answer|say(?! i)|decide)|too early to|tb[dc])\b|{start}(?:honestly |actually )?"
            r"(?:(?:i|we)(?: really| still)? (?:don't know|do not know|dunno|have no idea)"
            r"|(?:i'm |we're )?not sure|no idea|no clue|good question)(?: yet| either| about that)?"
            r"(?:\W*$| that's)",
            "agreement": rf"{start}(?:i think )?(?:(?:i |we )?(?:totally |fully )?agreed?\b|\+1|👍|deal\b"
            r"|perfect\W*$|(?:that |this |it )?(?:sounds (?:good|great|fine|reasonable"
            r"|like a (?:plan|good))|works(?: for \w+|\W*$))|(?:that's |it's )?(?:a )?(?:very )?"
            r"(?:good|great|excellent) (?:idea|plan|call)|go (?:for it|ahead with)"
            r"|(?:that's |it's )?(?:fine|okay|ok|good) (?:by|with|for) (?:me|us)"
            r"|i'm (?:fine|happy|okay|ok) with|(?:let's|we'll|we will|we should|we can) "
            rf"(?:do|go with|go for|try) {it}(?: then| way)?\W*$|no objections?|(?:that )?makes sense"
            r"|why not\W*$|that's fine\W*$|lgtm)",
            "acceptance": rf"{start}(?:sure(?: thing)?\W*$|of course\W*$|certainly\W*$|absolutely\W*$"
            r"|no problem|no worries|will do|not at all\W*$|can do|(?:i'm )?on it\b|happy to"
            r"|consider it done|leave (?:it|that) (?:with|to) me|(?:sure )?(?:i|we)"
            rf"(?:'ll| will| can| shall)(?: (?:do|take|handle|take care of|sort) {it}\b|\W*$))",
            "refusal": r".*\b(?:i (?:disagree|object|don't agree|don't think (?:so|we should|that's))"
            r"|i'm against|no way|(?:bad|terrible|not a good) idea"
            r"|(?:that|it) (?:won't|wouldn't|doesn't) work|i'd rather not|let's not|no need|don't bother"
            r"|never ?mind|too (?:expensive|risky|late|soon|much)|can't afford|already (?:did|done))\b"
            rf"|{start}(?:i'm )?(?:sorry |afraid )?(?:(?:i|we) )?(?:can't|cannot|won't be able"
            r"|don't have time)\b|-1\b",
            "no": r"(?:well |oh |hm+ )?(?:no|nope|nah|not really|not (?:for )?now|not yet|but)\b",
            "yes": r"(?:oh )?(?:yes|yeah|yep|yup|ok|okay|sure|alright|all right|right|fine|good|great|cool"
            r"|done)\b",
        },
        "question": r".*\?\W*$",
        "open_ended": r".*\b(?:or|who|which|what|when|where|how(?! about))\b",
        "conclusion": r"(?:(?:okay|ok|right|alright|good|fine|great|yeah|yes) )*"
        r"(?:so|then|okay|ok|alright|fine)\b",
        "new_subject": rf"{start}(?:anyway|moving on|let's move on|next (?:item|up|topic|point)|next\b"
        r"|by the way|one more thing|that's (?:it|all)|any other business|thanks? (?:you )?(?:all|everyone)"
        r"|let's (?:talk about|turn to|wrap|stop|finish)|on to |the meeting is (?:closed|adjourned))",
        "doubt": r"\b(?:(?:still|we) (?:don't|do not) (?:yet )?know|(?:don't|do not) know yet"
        r"|(?:still|we're|we are) (?:not sure|unsure)|(?:nobody|no one) knows"
        r"|(?:it's|it is|still) (?:not clear|unclear)) (?:yet )?"
        r"(?:who|what|when|where|which|whether|how|if|why|about)\b"
        r"|\b(?:open (?:question|issue|point)|(?:is|are|remains?) (?:still )?"
        r"(?:undecided|unresolved|up in the air)|(?:still|remains) open"
        r"|(?:haven't|have not|not yet|hasn't been) (?:yet )?(?:decided|settled|figured out)"
        r"|to be (?:decided|determined|confirmed|seen)|tb[dc]|(?:still|yet) (?:need |have )?to "
        r"(?:decide|settle)|(?:need|have) to decide (?:who|what|when|where|which|whether|how|if)"
        r"|still need (?:a volunteer|someone))\b|\b(?:park|table|defer|revisit|shelve|come back to) the\b"
        r"|\bdecide (?:on |about )?.{3,40} (?:later|next \w+)",
        "shrug": r"(?:don't know|do not know|dunno|no idea|no clue|not sure|good question)(?: either)?\W*$",
        "idle_question": r"\b(?:right|okay|ok|no|yeah|you know|(?:is|do|does|are|was)n't \w+)\?"
        r"|\banything else|\bwhat do you (?:think|mean)|\bany (?:\w+ )?(?:thoughts|comments|ideas|business)"
        r"|\bwho knows|^(?:also |but |so )?why (?:should|would|not)\b",
        "retraction": r"\b(?:(?:scratch|scrap|cancel|forget|ignore) (?:that\W*$|that (?=i|we|let)|it\W*$"
        r"|about)|change of plans?|changed? (?:my|our) minds?|on second thoughts?|take that back"
        r"|(?:won't|doesn't|isn't going to) work|no longer|never ?mind|don't bother|no need to|forget the"
        r"|(?:is|are) off\W*$|(?:instead|after all)\W*$)|^(?:(?:oh|no|hm+|but|okay) )*"
        r"(?:actually|wait|hang on|hold on) (?:no|let's|we'll|i can't|i won't|don't)\b",
        "reversal": r"\b(?:actually|wait|instead|after all|in that case|cancel|drop|scrap|call off|switch"
        r"|change)\b",
        "replacement": r"\b(?:actually|instead|after all|in that case|change of plans?|second thoughts?"
        r"|scratch)\b",
        "vote": r"\b(?:in favou?r|against|opposed|objections?|abstentions?|a second|all agreed?"
        r"|everyone (?:ok|happy))\b",
        "ruling": r"^(?:no|nope|nah)\b.*\b(?:let's|we'll|we will|we won't|keep|leave|no need|not worth)\b",
        "volunteer": r"\b(?:i|me|i'll|i'm|will do)\b",
        "nobody": any_of(
            """i we you he she it they this that these those there which who what one someone somebody
            everyone everybody nobody anyone people and but so then or also maybe right okay ok yeah yes well
            now just"""
        ),
        "past": r"\b(?:last (?:time|week|month|year|meeting|quarter|sprint)|previous(?:ly| meeting)"
        r"|originally|initially|early on|ago|back then|yesterday|in (?:19|20)\d\d|used to"
        r"|we had (?:decided|agreed)|at the time|(?:i|he|she|they|you|we) "
        r"(?:said|thought|told \w+|was like|were like))\b",
        "hedge": r"\b(?:maybe|perhaps|probably|might|possibly|hopefully|i guess|i suppose|i hope|i wonder"
        r"|not sure|don't know|dunno|don't think|for (?:example|instance)|or something|someday|one day"
        r"|at some point)\b",
        "immediate": r"\b(?:now|here|let me|quickly|a (?:second|sec|moment|minute|bit)|just|again)\b",
        "condition": r"\b"
        r"(?:if(?<!see if)(?<!check if)(?<!ask if)(?<!what if)(?<!out if)(?<!know if)(?! you could)"
        r"|(?:once|when|until|before|after) we(?:'ve| have)? (?:decide|agree|cho)\w*|unless|suppose|imagine"
        r"|assuming|otherwise|in case|whether(?= (?:we|i|you)\b))\b",
        "pointing": r"\b(?:it|that|this|them|those|these|him|her)\b(?! "
        r"(?:week|morning|afternoon|evening|month|year|quarter|time))",
        "broken_off": r"(?:[-–]|\b(?:the|an|and|or|but|because|if|my|our|your|so that))[ .,]*$",
        "closing": r"\b(?:next (?:meeting|time|steps?|week|call|phase|stage)|action (?:items?|points?)"
        r"|to-?dos?|wrap|to sum|assignments?|tasks?|homework|see you|in the meantime|that's (?:it|all)"
        r"|closing|individual)\b",
        "deciding": r"\b(?:decid|decision|choose|choice|chose|settle|go(?:ing)? (?:for|with)\b|stick|recap"
        r"|sum up|summari[sz]e|conclu)",
        "share": rf"{start}for |\byou\b",
        "opinion": r"\bi (?:don't )?(?:think|feel|believe|reckon|would)|\bin my (?:view|opinion)",
        "chatter": r"\b(?:(?:hear|see) (?:me|you|us|my screen)|(?:my|your|the) (?:screen|slides?) "
        r"(?:now|again)|shar(?:e|ing) (?:my|your|the) screen|(?:on |un|you're )muted?"
        r"|(?:next|previous|this|last) slide|(?:my|your) (?:mic|mike|microphone|camera|connection|headset"
        r"|presentation)|breaking up|you're frozen|(?:start|stop) (?:the )?recording|be right back"
        r"|in the chat|(?:any|other|further) questions|how are you|how was your|the agenda"
        r"|good (?:morning|afternoon|evening)|the floor|unsubscribe|reconnect|rejoin"
        r"|let (?:me|us) know if|^if .* let (?:me|us) know"
        r"|(?:have|need|got) to (?:leave|run|go|drop off|jump)(?= now| just| so| for|\W*$)|the host"
        r"|(?:for|to) lunch|thanks? (?:\w+ ){0,3}for (?:joining|coming|talking|attending)"
        r"|cut (?:it|the meeting) short|on (?:my|your|the) screen|end of the meeting"
        r"|(?:close|end|start|open|finish) (?:the|this) meeting)\b",
        "embedding": r"\b(?:what|which|where|how|whether|who|(?<!think )(?<!agree )(?<!means )(?<!so )that)"
        r"(?: (?!is\b|means\b)\w+)? $",
        "reason": r"(?i)\b(?:because|since|'cause)\b",
        "restart": r"[-–](?: |$)|\(\?|[a-z] (?:We|It|You|So|The|That|And|But|Yeah|OK|Well)\b|\b(\w+) \1\b|\"",
        "due": rf"(?i)\b(?:(?:by|before|until|till|no later than|ahead of|in time for) {deadline}"
        r"|(?:for|at) (?:the |our )?next (?:meeting|call|time)|(?:"
        rf"(?:on|for|early|later|first thing) )?{when}|(?:in|within) {span}|over the weekend"
        r"|after (?:the|this) (?:meeting|call)|asap|as soon as possible|right away"
        r"|straight away)\b(?!['’]s)",
    }
