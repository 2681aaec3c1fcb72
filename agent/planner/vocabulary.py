"""The words that hold a question together. Those for the weather itself are in tools/weather/asking.

Entries are separated by spaces, and `_` joins the words of a phrase.
"""

from enum import Enum, auto

from tools.weather.asking.lexicon import SENSES, WIND_UNITS, phrases
from tools.weather.asking.topics import Topic


class Role(Enum):
    TOPIC = auto()  # Enough to make a weather question: rain.
    HINT = auto()  # Makes one only in a sentence that is about little else: cold.
    ANGLE = auto()  # stop, total, best
    LIMIT = auto()  # above 15
    SUITS = auto()  # Is it good for a run.
    OFF_TOPIC = auto()  # No weather question has it: poem.
    ASIDE = auto()  # Only a sure one does: should I buy an umbrella for Friday.
    ERRAND = auto()  # remind me
    UNITS = auto()
    WIND_UNIT = auto()
    LANGUAGE = auto()
    TIME = auto()
    ODD_TIME = auto()  # A time that only the user knows: my birthday.
    RELATION = auto()  # A "before" or "next" that is part of no time phrase.
    NUMBER = auto()
    PAST = auto()
    IN = auto()  # A place follows.
    FOR = auto()  # A place may follow.
    FROM = auto()
    BACK_FROM = auto()  # The place that follows is left behind.
    AND = auto()
    THAN = auto()
    WHICH = auto()
    NOT = auto()  # The place, time or unit that follows is the one not meant.
    AGAIN = auto()  # The rest of the last question still holds.
    THERE = auto()
    HERE = auto()
    LIVES = auto()  # The user's own place follows.
    ELSEWHERE = auto()  # A place that only the user knows.
    WHERE = auto()
    FILLER = auto()
    BREAK = auto()
    POINT = auto()  # Coordinates or a postcode.
    NAME = auto()
    WORD = auto()
    UNKNOWN = auto()


_UNITS = {
    "imperial": "fahrenheit farenheit fahr imperial f inch inches 华氏 华氏度 英制 英寸",
    "metric": "celsius celcius centigrade metric c mm cm millimeters millimetres 摄氏 摄氏度 公制 毫米 厘米",
}
_LANGUAGES = {"en": "in_english 英文 英语", "zh": "in_chinese in_mandarin 中文 汉语"}
_PLAIN = {
    Role.OFF_TOPIC: """poem poems haiku song songs sang sing sings lyrics album play_me write translate define
        definition meaning cause causes joke story oven fever cpu gpu thermostat fridge boil boiling recipe
        body_temperature blood_pressure tire_pressure tyre_pressure room_temperature climate_change a_cold
        travel_warning travel_warnings travel_alert travel_alerts travel_advisory 诗 诗歌 歌曲 歌词 小说 作文 故事 笑话
        写 画 翻译 原理 形成 意思 定义 股票 股市 体温 发烧 烤箱 沸点 播放 心情 血压""",
    Role.ASIDE: """movie movies film explain why book reservation buy order price stock stocks sales revenue economic
        body cook alarm timer 歌 唱 电影 为什么 预订 预定 买 价格 多少钱 空调 闹钟""",
    Role.ERRAND: """remind notify alert_me warn_me wake_me text_me email_me subscribe 提醒 通知我 叫我 给我发 发给我
        推送 订阅""",
    Role.ODD_TIME: """semester term decade century season holiday holidays vacation birthday wedding anniversary someday
        festival eve month months year years weeks days ago 月份 假期 放假 寒假 暑假 生日 农历 改天 过几天 高考 开学
        婚礼 星期 礼拜 周 月 号 最后一天 第一天""",
    Role.RELATION: "before after until till since next last during 之前 以前 之后 以后 期间",
    Role.PAST: "was were did fell fallen has_it have_we_had been 了吗 了没 了么 过吗 下了 下过 刮了 上次 上一次",
    Role.SUITS: """good ok okay fine safe suitable decent alright can_i can_we should_i should_we worth good_day_for
        good_day_to good_time_to good_for 适合 合适 适宜 宜 能 能不能 可以 可不可以 好不好 行不行 行吗 可以吗 划算 值得
        值不值""",
    Role.IN: "in at near around close_to close_by neighboring next_to outside_of 靠近 在 去 到 位于 飞 飞往 前往",
    Role.FOR: "for of to on over visiting visit about 的",
    Role.FROM: "from 从",
    Role.AND: "and or & also plus 和 跟 与 及 以及 还有 还是 或 或者 、",
    Role.THAN: "than vs versus compared_to compared_with 比",
    Role.WHICH: "which who who's which_one which_is 哪个 哪边 哪一个 谁",
    Role.NOT: """not instead_of rather_than except other_than don't_live no_longer_live no_longer stop_using don't_use
        don't_like not_asking_about not_asking forget never_mind 不是问 不是说 不问 不是 而不是 而非 不去 不在 不要 不用
        不查 别查 别用 除了 看不懂 不住 不住在 别管 不用告诉我""",
    Role.AGAIN: """what_about how_about then instead same same_time 那 那么 呢 换成 改成 同一时间 同样时间 同一天
        同一时段""",
    Role.THERE: """there destination when_i_land when_we_land when_i_arrive when_we_arrive where_she_is where_he_is
        where_they_are where_she_lives where_he_lives where_they_live 那边 那里 那儿 那头""",
    Role.HERE: """here home nearby locally local my_area my_city my_town my_location my_place my_house current_location
        current_place current_spot current_position near_me around_me where_i_am where_i_live our_city our_town
        this_area in_town my_garden the_garden my_yard my_neighborhood my_neighbourhood back_home 这里 这儿 这边 本地
        当地 附近 家里 我家 位置 我们这儿 我们这里 我们这边 我这儿 我这边 我家那边 家那边""",
    Role.LIVES: """i_live we_live i'm_based i_am_based my_home_is my_city_is my_location_is i'm_in i_am_in im_in
        we're_in we_are_in my_home_town_is my_hometown_is my_town_is home_is i'm_from i_am_from i_stay i_reside
        i'm_living i_am_living based_in i_moved_to i_just_moved_to set_my_location_to set_home_to my_home_city_is
        home_for_me_is where_i_live_is moved_to just_moved_to 我住在 我住 我们住在 我家在 我家住在 我在 我们在 我人在
        我现在在 我现在住在 我常住 我常住在 我搬到 我搬到了 我定居在 家在 家住 坐标 我家是 我的城市是 默认城市是 住在
        搬到 搬到了 我平时住在 我平时在""",
    Role.ELSEWHERE: "hometown home_town abroad another_city 老家 家乡 国外 外地 全国",
    Role.WHERE: "where which_city which_cities 哪里 哪儿 哪些地方 哪个城市 什么地方",
    Role.FILLER: """a an the this that these those it its it's is isn't are aren't am be being will won't would should
        shall can could may might must do does don't doesn't have has had i i'm im i'll i'd i've me my we we're we'll
        our us you your u what what's whats how how's hows whether if any some much many very too so or_not no yes
        please pls plz thanks thank hi hello hey tell show give get gets getting got find check know let let's look
        looks looking see like want wanna need needs going gonna go goes expect expected expecting supposed suppose
        likely chance chances probability odds risk possibility possible bring take carry use using with without but as
        by up out off still again yet just really s day night's between ever report update details detail info
        information prediction predicted latest exact full complete general overall bad worse great heavy light strong
        severe feel kind type sort level levels index count speed direction average both either provide time daily work
        school one ones mean meant all thru sorry actually oops nope wait always on_the_way from_now_on is_there
        are_there be_there there_be there_any there's when_i when_we when_i'm when_we're was_going was_wondering
        was_thinking was_planning was_hoping were_going were_planning were_thinking wondering thinking think planning
        plan plans hoping curious heading headed coming come travel traveling travelling trip flying fly flight leave
        leaving back stay staying keep put grab hit reach fall turn become big deep enough quite pretty bit lot lots
        at_all any_more anymore else something anything things situation status reading readings say says set remember
        prefer switch units unit chance_of in_store ahead upcoming city area siri alexa google olly assistant kindly
        help able make sure worry worried necessary required recommend advice idea well oh um anyway roughly exactly
        approximately right early late official active issued effect in_effect in_force it'll that's there'll dont
        doesnt didn't wont isnt shouldn't can't cant cannot we'd you'd they them their he she his her so_that because
        cause_i since_i data condition including within app doing decide inform question seems estimated confirm rundown
        experiencing such signs down away place maybe perhaps probably anyone somebody yo lol btw ugh hmm mate dude bro
        guys okay_so gotta kinda super mostly mainly overall_is quick quickly what'll happen happening happens come_down
        each other into onto out_there around_then remain continue due set_to son daughter child children baby dog boss
        partner beginning far close wife husband mom mum dad kids family friend friends first once pick choose road rest
        itself during_the_day_or looking_like shaping_up holding hold tho though else's real actual really_be gon
        wanna_know lemme gimme thx ta cheers ya yeah yep nah so_what's you're they're he's she's hope land arrive asking
        freaking windscreen fresh lawn care only every sister brother lives live job hey_there hi_there hello_there
        will_there dip climb rise stay_at go_to needed typo my_bad i_meant understand gettin horizon on_the_horizon note
        fyi that's_home that's_home_now home_now runs conference meeting lift 待 呆 住 概率多少 概率是多少 几率多少 儿子
        女儿 宝宝 搜索 查找 正在 更新 变 变得 打开 坐 乘 高铁 火车 飞机 航班 两边 两地 那会儿 那时 那时候 到时候 到时 里
        上 中 一般般 而 但 但是 不过 所以 因为 如果 要是 的话 这样 那样 只 先 顺便 另外 不对 错了 抱歉 不好意思 瞅 瞅瞅
        瞧 瞧瞧 搜 搜搜 播报 请 请问 问 问问 帮 帮忙 麻烦 给 我 我们 咱们 你 您 他 她 你好 您好 嗨 喂 嘿 亲 老铁 哥们
        宝贝 点样 谢谢 大家 查 查查 查询 查看 看 看看 看到 一下 下 告诉 说 说说 想 想要 知道 了解 显示 怎么样 怎样 怎么
        咋样 咋 如何 什么 啥 什么样 多大 多 几 哪 吗 嘛 么 吧 啊 呀 哈 哦 啦 呗 了 得 地 着 过 会 会不会 将 将会 要
        要不要 需要 需不需要 用 用不用 该 应该 可能 是 是否 是不是 有 有没有 没有 没 不 唔 还 也 都 就 再 又 很 太 挺
        比较 特别 大 小 大不大 高 低 强 厚 深 好 带 戴 拿 涂 个 些 点 一点 有点 这 件 一件 把 一把 条 一条 场 一场 出门
        出去 回来 回家 出行 出差 旅游 旅行 玩 上学 逛街 情况 状况 指数 概率 几率 平均 具体 详细 大概 分别 一直 时候 等级
        级 度 准备 打算 计划 严重 厉害 感觉 注意 建议 至 市区 城区 地区 那个 这个 一带 然后 最后 聊天 回 而是 我说的是
        我问的是 天 来 才 为 对 请用 以后都 以后用 记住 单位 回答 预计 出现 发布 生效 必要 够 每天 爸 妈 爸妈 父母 孩子
        小孩 老婆 老公 朋友 家人 同事 那阵儿 那阵子 那阵 一阵 挑 选 等 搞 飘 掉 地方 三个 两个 几个 城市 各 各自 咯 喔
        噢 嘞 啰 咧 哇 哎 诶 唉 嗯 有冇 系 嘅 咩 係 俺 咱 晓得 啥样 大约 左右 到底 究竟 真的 可 得不 不会 没得 行 给我
        帮我 跟我 讲 讲讲 报 报一下 落地 碰上 下水 娃 受 影响 路面 刚 回到 接 同期 高速 一个 剩下 喽 哈喽 救命 早晚 天天
        想去 改 换算 换算成 成 怕 打错了 说错了 写错了 搞错了 弄错了 输错了 记一下 记下 里头 里面 之中 当中 两天 他们
        她们 你们 开会 那天 当天""",
    Role.BACK_FROM: "back_from returned_from arrived_from",
}

VOCABULARY: dict[str, tuple[Role, str]] = {
    **{phrase: (role, "") for role, entries in reversed(_PLAIN.items()) for phrase in phrases(entries)},
    **{phrase: (Role.UNITS, units) for units, entries in _UNITS.items() for phrase in phrases(entries)},
    **{phrase: (Role.LANGUAGE, language) for language, entries in _LANGUAGES.items() for phrase in phrases(entries)},
    **{phrase: (Role.WIND_UNIT, unit) for phrase, unit in WIND_UNITS.items()},
    **{
        phrase: (Role.TOPIC if is_sure else Role.HINT if isinstance(meanings[0], Topic) else Role.ANGLE, phrase)
        for phrase, (meanings, is_sure) in SENSES.items()
    },
}
"""Each phrase's role and meaning."""


def _words(entries: str) -> frozenset[str]:
    return frozenset(phrases(entries))


PLACE_NOUNS = _words(
    """
    airport bay beach canyon city coast county creek desert falls forest harbor heights hill hills island islands
    lake mount mountain mountains park peak point port reserve ridge river springs state town valley village
    省 市 区 县 镇 乡 村 州 山 湖 岛 湾 公园 机场 景区 古镇 大学 草原 沙漠
    """
)
"""These make the words beside them a place's name."""
OPENING_WORDS = _words(
    "how how's hows is what what's whats it 's the like look looking please hi hello"
    " 怎么样 怎样 咋样 如何 啥样 吗 请问 查 一下"
)
"""With no other filler, a first question that names only a place is about its weather: "how is Paris tomorrow"."""
OTHER_QUESTIONS = _words(
    "time where go going get find see much many work do fly flight travel big deep far trip"
    " 哪 哪里 什么 啥 怎么 多大 玩 旅游 飞 几 航班 火车 高铁"
)
"""Later on, these beside a bare place ask for something other than its weather: what time is it in Tokyo."""
COURTESIES = _words(
    "hi hello hey thanks thank_you thx cheers ok okay great cool nice bye 你好 您好 嗨 谢谢 多谢 谢谢你 好 好的 再见"
)
CALLS_FOR_HELP = _words("help what_can_you_do what_do_you_do who_are_you 帮助 你能做什么 你会什么 你能干什么 你是谁")
TIME_ENDINGS = tuple(_words("day week month year 周 号 日 旬 季 节 月 年 夕"))
"""A spare word that ends with one of these is a time that was not understood."""
