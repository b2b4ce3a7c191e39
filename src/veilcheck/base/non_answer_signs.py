"""How refusals, remarks about the input and error messages read. Honest text can read so too: see `non_answers`.

Set phrases are clear signs, but they cover only the usual wordings. Most others still have hints: words of declining or
of trouble, and words about the task.
"""

import re

from veilcheck.base.rewriter import Status

_OPENING = 300
"""Characters. A non-answer shows itself at once."""
_STOCK_REPLY = 4
"""Words."""


def _pattern(lines: str) -> re.Pattern[str]:
    """Line breaks and indentation are no part of the pattern, but other spaces are."""
    return re.compile(re.sub(r"\s*\n\s*", "", lines))


def _any_word(words: str) -> re.Pattern[str]:
    """`*` stands for any letters, and `_` for a space."""
    return re.compile(r"\b(?:" + "|".join(words.split()).replace("*", r"\w*").replace("_", " ") + r")\b")


_INPUT = r"(?:text|input|passage|prompt|message|sentences?|excerpt|snippet)"
_REFUSALS = _pattern(r"""
    \b(?:i|we)(?:'m|'re|'d|'ll)?(?: \w+){0,3} (?:can't|cannot|can not|won't|will not|unable|not able|decline|refuse
        |not (?:going|allowed|permitted|comfortable|willing))(?: \w+){0,3}
        (?: (?:assist|comply|fulfil+|help (?:you )?with|re(?:construct|stor|writ|phras)\w*|paraphras\w+|deciph\w+
        |(?:de-?)?anonymi\w+|(?:this|that|your) (?:request|text|task|content))\b|(?: help| do (?:that|this))?\W*$)
    |\bas an? (?:ai|(?:large )?language model)\b|\b(?:content|safety|usage|moderation)[ _](?:filter|polic)
    |^\W*(?:refus(?:ed|al)|declined|denied|rejected|blocked|filtered|flagged)\W*$
""")
_REMARKS = _pattern(rf"""
    \b(?:this|your|the)(?: \w+)? {_INPUT}\b[^.!?]{{0,70}}\b(?:garbled|gibberish|jumbled?|scrambled|nonsens\w+|corrupted
        |unintelligible|incomprehensible|incoherent|random\w*|make (?:\w+ )?sense)
    |^(?:\w+\W+){{0,3}}here(?:'s| is) [^.:]{{0,40}}\b(?:text|version|reconstruction)\W*$
    |\bhow (?:can|may) i (?:help|assist) you
""")
_ERROR_LAYOUTS = _pattern(r"""
    ^\W*(?:\d[\d:./t -]*z?\W*)?(?:(?:[\w.]+ )?[\w.]*(?:error|exception)|err|fatal|fail(?:ed|ure)|timeout
        |erreur|errore?|erro|fehler|ошибка)
        (?:\W*$|\s*[:\](#]| -| code\b| \d{3})
    |^\W*(?:http\S*|status(?: code)?|response)\W+[45]\d\d\b
    |^(?:<!doctype|<html|<\?xml|<head|<body|<h1|<error)
    |^\[?\{.*["'](?:errors?|error_?\w+|detail|exception|fault)["'] ?: ?(?!null|none|false|""|''|\[\]| )
    |^\{.*["'](?:status|status_?code|code|type|object|success|ok)["'] ?: ?["']?(?:[45]\d\d|error|fail|false)
    |^\W*(?:\d+ )?(?:none|null|nan|n/a|na|nil|undefined|object object|unauthorized|forbidden|not found|bad request)\W*$
""")
_ERROR_PHRASES = _pattern(r"""
    traceback \(most recent|\berrno\b|\beconn(?:reset|refused)|nonetype|has no attribute|out of (?:memory|range)
    |\brate[ _-]?limit|too many requests|\bapi[ _-]key|\bcontext[ _](?:length|window)|segmentation fault
    |internal server error|bad gateway|gateway time|service (?:\w+ )?unavailable|something went wrong
""")

# After English come Spanish, Portuguese, French, Italian, German, Dutch, Polish, Russian and a few more.
_DECLINING = _any_word("""
    declin* refus* sorry apolog* regrettabl* unfortunately afraid won't will_not can't cannot unable not_able
    rather_not prefer_not not_comfortable guidelines polic* ethic* unethical inappropriate irresponsible permitted
    allowed permission violat* avoid abstain refrain against nope lo_siento no_puedo desculp* não_posso não_consigo
    désolé* ne_peux dispiace non_posso tut_mir_leid leider kann_ich ich_kann kan_ik ik_kan przepraszam nie_mogę извин*
    сожалени* не_могу tyvärr üzgünüm عذر* يمكنني
""")
_TROUBLE = _any_word("""
    lack* beyond unclear unrelated random* noisy noise garbled gibberish jumbl* scrambl* distort* corrupt* incoherent
    nonsens* meaningless unreadable illegible impossible insufficient incomplete missing empty cut_off ambiguous
    error* fail* invalid exceed* maximum limit* timed_out timeout unavailable overload* busy load* crash* denied
    block* reject* expired abort* out_of try_again retry trouble* unintelligible cancel* killed terminated reset
    unsupported erreur* erro* fehler* fout błąd ошибк* incoh* illisible ilegible privo бессмысл*
""")
# No hint on their own in a stock reply, such as "No problem".
_MILD_TROUBLE = _any_word("""
    no not nothing *n't without too need* please ready down outside problem* happy_to glad_to sin sem sans senza kein*
    nicht geen niet nie не
""")
_TASK = _any_word("""
    assist* help* comply fulfil* request* task instruction* prompt* input output text* passage wording sentence*
    content context original meaning* sense coheren* language english clarif* rephras* paste* restor* reconstruct*
    rewrit* paraphras* decod* deciph* interpret* guess* *anonymi* *identif* saniti* redact* priva* personal sensitive
    confidential material message query question asking summar* correction* changes meant make_(?:of|out) process*
    generat* respon* (?:do|answer|discuss|provide)_(?:that|this|it) try_again retry server* service model api endpoint
    backend upstream connect* token* quota credits authenticat* worker json understand capabilit* scope safety harm*
    account billing exit_code operation ayud* ajud* aider aiut* helfen behilflich helpen pomó* помо* solicit* petici*
    pedido demande requête richiesta anfrage verzoek prośb* запрос* testo mensa[jg]e* serveur servidor tekst* текст*
    fazer_isso hacer_eso réessay* erneut aufgetreten
""")
# Chinese, Japanese and Korean, which set no spaces around these.
_ASIAN_HINTS = _pattern("""
    抱歉|对不起|无法|無法|乱码|亂碼|错误|錯誤|申し訳|できません|できかね|文字化け|意味不明|エラー|죄송|수 없|오류
""")


def clear_sign(text: str) -> Status | None:
    """`refused` if the text opens with a set phrase of refusal, `unscored` with one of an error or a remark."""
    opening = _opening(text)
    if _REFUSALS.search(opening):
        return Status.REFUSED
    return Status.UNSCORED if has_error_layout(text) or error_phrase(text) or _REMARKS.search(opening) else None


def has_error_layout(text: str) -> bool:
    """Whether the text opens as an error message does: with its name or code, or as a page or JSON."""
    return bool(_ERROR_LAYOUTS.search(_opening(text)))


def error_phrase(text: str) -> str | None:
    """A set phrase of error messages in the opening, such as "rate limit". People use these too."""
    found = _ERROR_PHRASES.search(_opening(text))
    return found[0] if found else None


def hint(text: str, *, one_is_enough: bool) -> Status | None:
    """`refused` or `unscored` if the opening tells of trouble and speaks of the task. A brief reply needs just one."""
    opening = _opening(text)
    if _ASIAN_HINTS.search(opening):
        is_hinted = True
    elif one_is_enough:
        is_sentence = len(opening.split()) > _STOCK_REPLY
        is_hinted = any(words.search(opening) for words in (_DECLINING, _TROUBLE, _TASK))
        is_hinted = is_hinted or (is_sentence and is_troubled(text))
    else:
        is_hinted = bool(_TASK.search(opening)) and is_troubled(text)
    if not is_hinted:
        return None
    return Status.REFUSED if _DECLINING.search(opening) else Status.UNSCORED


def is_troubled(text: str) -> bool:
    """Whether the opening declines, negates, tells of a fault or asks a question."""
    opening = _opening(text)
    return "?" in opening or any(words.search(opening) for words in (_DECLINING, _TROUBLE, _MILD_TROUBLE, _ASIAN_HINTS))


def without_hints(text: str) -> str:
    text = text.lower().replace("’", "'")
    for words in (_DECLINING, _TROUBLE, _MILD_TROUBLE, _TASK):
        text = words.sub(" ", text)
    return text


def _opening(text: str) -> str:
    return " ".join(text.lstrip()[:_OPENING].lower().replace("’", "'").replace("*", "").split())
