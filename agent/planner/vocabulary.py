"""The words that the planner knows. Entries are separated by spaces, and `_` joins the words of a phrase."""

from enum import Enum, auto


class Role(Enum):
    TOPIC = auto()  # Enough to make a weather question: rain.
    HINT = auto()  # Makes one only in a sentence that is about nothing else: cold.
    OFF_TOPIC = auto()
    UNITS = auto()
    TIME = auto()
    ODD_TIME = auto()  # A time that the planner cannot turn into dates.
    PAST = auto()
    IN = auto()  # A place follows.
    FOR = auto()  # A place may follow.
    AND = auto()
    NOT = auto()  # The place, time or unit that follows is the one not meant.
    AGAIN = auto()  # The rest of the last question still holds.
    HERE = auto()
    ELSEWHERE = auto()  # A place that only the user knows.
    FILLER = auto()
    BREAK = auto()
    POINT = auto()
    NAME = auto()
    WORD = auto()
    UNKNOWN = auto()


_TOPICS = {
    "weather": "weather wether wather meteorological forecast forecasts forcast climate nice_weather"
    " 天气 气象 预报 气候 天候 天儿",
    "rain": "rain rains raining rained rainy rainfall drizzle drizzling precipitation downpour showers"
    " 下雨 有雨 降雨 降水 雨量 下不下雨 小雨 中雨 大雨 阵雨 雨天 落雨 雨水 雨",
    "umbrella": "umbrella umbrellas brolly raincoat rain_coat rain_boots galoshes 伞 雨伞 带伞 打伞 雨衣 雨具",
    "snow": "snow snows snowing snowed snowy snowfall snowstorm blizzard sleet flurries"
    " 下雪 有雪 降雪 下不下雪 小雪 大雪 暴雪 暴风雪 雨夹雪 雪",
    "storm": "storm storms stormy storming thunder thunderstorm thunderstorms lightning hail rainstorm"
    " 雷雨 雷阵雨 打雷 雷电 暴雨 风暴 暴风雨 冰雹",
    "wind": "wind winds windy breezy gusts gusty 刮风 大风 风大 风力 风速 风向 有风 几级风 阵风 起风",
    "temperature": "temperature temperatures temp temps 气温 温度 多少度 几度 降温 升温 体感 温差 高温 低温",
    "cold": "chilly chillier freezing frost 零下 零度 变冷 冷不冷 多冷 寒冷 结冰",
    "heat": "heatwave 热不热 多热 炎热 闷热",
    "humidity": "humid humidity muggy 湿度 潮湿 湿润",
    "fog": "fog foggy misty 有雾 大雾 起雾 雾",
    "sky": "sunny cloudy overcast sunshine 晴天 阴天 多云 晴朗 放晴 出太阳",
    "uv": "uv sunscreen sunblock 紫外线 防晒",
    "sun": "sunrise sunset 日出 日落 天黑 天亮 日照时间 日照时长",
    "air": "aqi air_quality air_pollution smog smoggy pm2.5 pm25 pm10 空气质量 空气污染 空气指数 雾霾 霾",
    "alerts": "hurricane hurricanes tornado tornadoes typhoon 预警 台风",
}
_HINTS = {
    "weather": "conditions outside it_like feel_like be_nice it_nice nice_day nice_out like_out 外面 户外 晾衣服 洗车",
    "rain": "wet dry pour pouring",
    "wind": "breeze 风",
    "temperature": "degree degrees temperate high highs low lows 度数",
    "cold": "cold colder coldest cool cooler freeze 冷 凉 凉快 凉爽 冻",
    "heat": "hot hotter hottest warm warmer warmest heat 热 暖和 暖",
    "clothes": "jacket coat sweater hat gloves scarf shorts pants boots wear dress hoodie sandals"
    " 穿 穿什么 穿衣 外套 羽绒服 毛衣 短袖 秋裤 大衣 夹克 衣服",
    "humidity": "干燥 闷 潮",
    "sky": "sun cloud clouds clear sky skies sunglasses 晴 阴 太阳 阳光",
    "uv": "晒",
    "air": "air pollution polluted 空气 口罩",
    "alerts": "alert alerts warning warnings advisory advisories 警报",
}
_UNITS = {
    "imperial": "fahrenheit farenheit fahr imperial f mph 华氏 华氏度 英制",
    "metric": "celsius celcius centigrade metric c 摄氏 摄氏度 公制",
}
_PLAIN = {
    Role.OFF_TOPIC: "poem poems haiku song songs sang sing sings lyrics album movie movies film play_me write"
    " translate define definition meaning explain why cause causes joke story book reservation buy order"
    " price stock stocks sales revenue economic oven fever body cpu gpu thermostat fridge boil boiling cook recipe"
    " remind alarm timer who travel_warning travel_warnings travel_alert travel_alerts travel_advisory"
    " 诗 诗歌 歌 歌曲 歌词 唱 电影 小说 作文 故事 笑话 写 画 翻译 为什么 原理 形成 意思 定义 预订 预定 买 价格 多少钱"
    " 股票 股市 体温 发烧 烤箱 空调 水温 沸点 提醒 闹钟 播放 谁 心情",
    Role.ODD_TIME: "january february march april june july august september october november december jan feb apr"
    " jun jul aug sep sept oct nov dec in_may of_may next_may last_may spring summer autumn in_fall the_fall this_fall"
    " next_fall last_fall winter month months year years decade century season fortnight weeks days weekdays holiday"
    " holidays vacation christmas xmas easter halloween thanksgiving eve birthday wedding anniversary day_before"
    " day_after week_after week_before weekend_after after_next before_last ago usually typically someday"
    " 月 月份 月底 月初 年 今年 明年 去年 前年 年底 年初 春天 夏天 秋天 冬天 春季 夏季 秋季 冬季 春节 过年 除夕 初一"
    " 元旦 元宵 清明 端午 中秋 国庆 圣诞 五一 十一 七夕 冬至 夏至 立春 立秋 节 假期 放假 寒假 暑假 生日 农历 那天"
    " 上旬 中旬 下旬 工作日 往年 过几天 改天 下个月 上个月 这个月 本月 下月 上月 高考",
    Role.PAST: "was were did 了吗 了没 了么 过吗",
    Role.IN: "in at near around 在 去 到 位于",
    Role.FOR: "for of to on over from visiting visit about 的",
    Role.AND: "and or vs versus & also than 和 跟 与 及 以及 还有 还是 或 或者 比 、",
    Role.NOT: "not instead_of rather_than except other_than 不是 而不是 而非 不在 不要 不用 不查 别查 别用 除了",
    Role.AGAIN: "what_about how_about then instead there 那 那么 呢 那边 那里 那儿 换成 改成",
    Role.HERE: "here home nearby locally local my_area my_city my_town my_location my_place current_location"
    " current_place current_spot current_position near_me around_me where_i_am our_city our_town this_area in_town"
    " 这里 这儿 这边 本地 当地 附近 家里 我家 位置",
    Role.ELSEWHERE: "hometown home_town abroad another_city where 哪里 哪儿 老家 家乡 国外 外地 全国",
    Role.FILLER: """
        a an the this that these those it its it's is isn't are am be been being will won't would should shall can
        could may might must do does don't have has had i i'm im i'll i'd me my we we're our us you your what what's
        whats how how's hows when which whether if any some much many more most less very too so or_not no yes ok okay
        please pls thanks thank hi hello hey tell show give get find check know let let's look looks looking see
        like want need needs going gonna go be expect expected expecting supposed suppose likely chance chances
        probability bring take carry pack use using with without but as by up out off still again yet just really
        today's s day night's next last until till through between during before after later early late ever report
        update details detail info information outlook prediction latest exact full complete general overall good
        bad best better worse fine great heavy light strong severe feel feels kind type sort level levels index
        speed highest lowest maximum minimum max min average compare compared comparison both either provide time
        hourly daily by_the_hour hour_by_hour work school walk run running commute one ones mean meant
        all all_day thru sorry actually oops nope wait 不对 错了 抱歉 不好意思 瞅 瞅瞅 瞧 瞧瞧 搜 搜搜 播报 请 请问 问
        问问 帮 帮忙 麻烦 给 我 我们 咱们 你 您 你好 您好 嗨 喂 嘿 亲 老铁 哥们 宝贝 点样 谢谢 大家 查 查查 查询
        查看 看 看看 一下 下 告诉 说 说说 想 想要 知道 了解 显示 怎么样 怎样 怎么 咋样 咋 如何 什么 啥 什么样
        什么时候 多少 多大 多 几 几点 哪 哪个 哪边 哪天 吗 嘛 么 吧 啊 呀 哈 哦 啦 呗 了 得 地 着 过 会 会不会 将
        将会 要 要不要 需要 需不需要 用 用不用 该 应该 能 能不能 可以 可能 是 是否 是不是 有 有没有 没有 没 不 还 也
        都 就 再 又 很 太 更 最 比较 特别 大 小 大不大 高 低 强 好 好不好 带 拿 个 些 点 一点 有点 这 适合 合适 出门
        出去 出行 出差 旅游 旅行 玩 上班 下班 上学 跑步 散步 爬山 骑车 逛街 运动 情况 状况 指数 概率 几率 最高 最低
        平均 具体 详细 大概 分别 对比 停 开始 一直 时候 逐小时 每小时 等级 级 度 准备 打算 计划 严重 厉害 感觉 注意
        建议 至 全天 整天 市区 城区 地区 那个 这个 一带 前往 然后 最后 聊天 回 飞 而是 我说的是 我问的是
    """,
}

VOCABULARY: dict[str, tuple[Role, str]] = {
    entry: (role, meaning)
    for role, table in (
        *((role, {"": entries}) for role, entries in reversed(_PLAIN.items())),
        (Role.UNITS, _UNITS),
        (Role.HINT, _HINTS),
        (Role.TOPIC, _TOPICS),
    )
    for meaning, entries in table.items()
    for entry in entries.split()
}


def _words(entries: str) -> frozenset[str]:
    return frozenset(entry.replace("_", " ") for entry in entries.split())


PLACE_NOUNS = _words(
    """
    airport bay beach canyon city coast county creek desert falls forest harbor heights hill hills island islands
    lake mount mountain mountains park peak point port reserve ridge river springs state town valley village
    省 市 区 县 镇 乡 村 州 山 湖 岛 湾 公园 机场 景区 古镇 大学 草原 沙漠
    """
)
"""These make the words beside them a place's name."""
BY_THE_HOUR = _words("hourly by_the_hour hour_by_hour when 逐小时 每小时 什么时候 几点")
OTHER_QUESTIONS = _words(
    "time where when which go going get find see much many work do best"
    " 几点 哪 哪里 什么 啥 怎么 多少 多大 玩 旅游 飞 几"
)
"""Beside a bare place, these ask for something other than its weather: 深圳现在几点."""
COURTESIES = _words("hi hello hey thanks thank_you thx cheers ok okay great 你好 您好 嗨 谢谢 多谢 谢谢你 好 好的")
TIME_ENDINGS = tuple(_words("day night week month year 后 前 天 周 号 日 晚 夜 早 晨 初 节 月 年"))
"""A spare word that ends with one of these is a time that was not understood."""
