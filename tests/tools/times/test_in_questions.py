import subprocess
import sys

from tools.times.when import phrase_ends


def spotted(question):
    phrases, start = [], 0
    while start < len(question):
        end = max(phrase_ends(question, start), default=start)
        phrases.append(question[start:end])
        start = max(end, start + 1)
    return [phrase for phrase in phrases if phrase]


def test_a_phrase_has_its_own_little_words():
    phrases = (
        "at 8|before 6pm|between 2 and 5pm|from 1pm to 5pm|9 to 5|in may|5 days from thursday|on sun|in the fall"
        "|the week of the 18th|this upcoming friday|next wknd|8点以后|6点前|10-14号|一般|国庆假期|10 - 14 jan"
    )
    assert [each for each in phrases.split("|") if spotted(f"rome, {each}?") != [each]] == []


def test_what_only_looks_like_a_time_is_left():
    questions = (
        "above 15|70 degrees|5 inches|may i go|it may rain|march on|i sat|a winter coat|spring jacket|i am cold"
        "|when does the sun set|will snow fall|at 8 degrees|between 10 and 15 degrees|at 2000 m|5th avenue|pm2.5"
        "|a 2 hour window|good morning|the second one|冷一点|有一点冷|下了几天雨|哪一天|5-10度|2号线|大雪|雨水|每天"
    )
    assert {each: spotted(each) for each in questions.split("|") if spotted(each)} == {}


def test_chinese_words_are_not_cut_across():
    assert not phrase_ends("下周天气", 1)
    assert phrase_ends("下周天气", 0) == {2}
    assert spotted("这周一直下雨吗") == ["这周"]
    assert spotted("查一下周五天气") == ["周五"]


def test_finding_a_festival_imports_no_calendar():
    program = (
        "import sys; from tools.times.when import phrase_ends;"
        "print(phrase_ends('easter', 0), {'holidays', 'tyme4py'} & sys.modules.keys())"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed == "{6} set()\n"
