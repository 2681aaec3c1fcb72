"""People's words for each topic and angle. Entries are separated by spaces, and `_` joins the words of a phrase."""

from typing import NamedTuple

from tools.runtime.settings import WindUnit
from tools.weather.asking.topics import Angle, Topic

type _Table = dict[Topic | Angle | tuple[Topic | Angle, ...], str]


class Sense(NamedTuple):
    meanings: tuple[Topic | Angle, ...]
    is_sure: bool
    """It is about weather wherever it stands, as "rain" is and "cold" is not."""


_SURE: _Table = {
    Topic.WEATHER: "weather meteorological forecast forecasts tianqi 天气 天汽 气象 预报 天候 天儿",
    Topic.RAIN: """rain rains raining rained rainy drizzle drizzling precipitation downpour showers get_wet get_soaked
        raindrops showery drizzly precip cloudburst downpours rained_on pissing_it_down mizzle washout bucketing_down
        下雨 有雨 降雨 降水 下不下雨 小雨 中雨 大雨 阵雨 雨天 落雨 落唔落雨 雨水 淋雨 有没有雨 有没雨 有无雨 雨 雨点
        掉雨点 掉点 飘雨 毛毛雨 细雨 下起雨 雨势 雨情 阴雨 淋到 变天 下得起雨 下起来 会下雨 下点雨 下大雨 下小雨""",
    (Topic.RAIN, Angle.AMOUNT): "rainfall hours_of_rain 雨量 降雨量 降水量 下多大 雨多大 雨大吗 雨大不大",
    (Topic.RAIN, Topic.SNOW): "雨雪 有没有雨雪",
    (Topic.RAIN, Angle.END): "rain_stop dry_up dry_out 雨停 停雨",
    Topic.DRY: "dry_window dry_spell dry_hours without_rain no_rain break_in_the_rain 不下雨 没雨 无雨 没有雨",
    Topic.UMBRELLA: """umbrella umbrellas brolly raincoat rain_coat rain_jacket rain_boots rain_gear waterproofs wellies
        galoshes 伞 雨伞 带伞 打伞 带遮 雨衣 雨具 雨鞋""",
    Topic.SNOW: """snow snows snowing snowed snowy snowfall snowstorm blizzard sleet flurries snowflakes snowflake
        flurry 下雪 有雪 降雪 下不下雪 小雪 中雪 大雪 暴雪 暴风雪 雨夹雪 雪 雪花 飘雪 落雪 下起雪""",
    Topic.SNOW_DEPTH: """snow_depth depth_of_snow depth_of_the_snow snow_cover snow_base snowpack snow_on_the_ground
        snow_is_on_the_ground snow_is_there deep_is_the_snow snow_lying snow_conditions lying_snow deep_the_snow
        snow_level_on_the_ground 积雪 雪厚 雪深 雪有多厚 雪有多深 雪多厚 雪多深 雪况 积雪深度 积雪厚度 雪的厚度 雪深度
        积了多厚 积了多深 雪积""",
    Topic.STORM: """storm storms stormy storming thunder thunderstorm thunderstorms lightning rainstorm thundery
        thundering t-storms tstorms 雷雨 雷阵雨 打雷 雷电 雷暴 暴雨 风暴 暴风雨 强对流 闪电 打不打雷""",
    Topic.FOG: "fog foggy misty mist fogged fogged_in 有雾 大雾 起雾 雾",
    Topic.SKY: """sunny cloudy overcast sunshine cloud_cover clear_skies clear_up sunlight blue_sky blue_skies 晴天 阴天
        多云 晴朗 放晴 天晴 转晴 出太阳 云量 大太阳 有太阳 蓝天 大晴天""",
    (Topic.SKY, Angle.MOST): "sunniest clearest",
    Topic.TEMPERATURE: "temperature temperatures temp temps 气温 温度 多少度 几度 几多度 气温多少 好多度",
    Topic.HIGH: """high_temperature highest_temperature maximum_temperature max_temperature max_temp top_temp
        top_temperature peak_temperature daytime_high 最高气温 最高温度 最高温""",
    Topic.LOW: """low_temperature lowest_temperature minimum_temperature min_temperature min_temp overnight_low 最低气温
        最低温度 最低温""",
    Topic.SWING: "温差",
    Topic.COLD: """chilly chillier cold_snap nippy frigid brisk 冷不冷 多冷 寒冷 低温 冻人 冷死 严寒 阴冷 湿冷 冻手
        倒春寒""",
    (Topic.COLD, Angle.CHANGE): "cool_down cool_off cold_front 降温 变冷 转冷 冷空气 寒潮",
    Topic.HEAT: "heatwave heat_wave scorcher scorching sweltering 热不热 多热 炎热 闷热 高温 酷热 酷暑 热死",
    (Topic.HEAT, Angle.CHANGE): "升温 回暖 变暖 变热 转暖 回温",
    Topic.FROST: "freezing frost frosty icy black_ice below_freezing 零下 结冰 霜冻 下霜 有霜 上冻 冰点",
    Topic.FEELS_LIKE: """wind_chill windchill heat_index apparent_temperature real_feel realfeel feels_like_temperature
        feels_like_temp feels-like 热量指数 热指数 体感 体感温度""",
    Topic.HUMIDITY: "humid humidity muggy 湿度 潮湿 湿润 回南天",
    Topic.DEW_POINT: "dew_point dewpoint 露点 露点温度",
    Topic.PRESSURE: "air_pressure barometric_pressure atmospheric_pressure barometer 气压 大气压",
    Topic.VISIBILITY: "能见度",
    Topic.WIND: """wind winds windy breezy gale gales blowy blustery blowing windspeed 刮风 大风 风大 风力 风速 风向
        有风 几级风 起风 刮不刮风 风级 风大不大 微风 狂风 南风 北风 刮什么风""",
    (Topic.WIND, Angle.MOST): "windiest",
    (Topic.RAIN, Angle.MOST): "wettest rainiest",
    (Topic.SNOW, Angle.MOST): "snowiest",
    Topic.UV: "uv sunscreen sunblock sun_cream suncream sunburn sunburnt sunburned 紫外线 防晒 防晒霜",
    Topic.SUNRISE: """sunrise sun_rise sun_rises sun_come_up sunup get_light sun_comes_up sun_rising first_light sun_up
        日出 天亮 太阳升起 太阳几点出来 太阳几点升起 天什么时候亮 几点出太阳""",
    Topic.SUNSET: """sunset sun_set sun_sets sun_go_down sundown get_dark sun_going_down sun_goes_down sun_setting
        it_dark dark_by nightfall sun_down 日落 天黑 太阳落山 太阳下山 落日 天什么时候黑 太阳几点落山 太阳几点下山""",
    Topic.DAYLIGHT: """hours_of_daylight day_length daylight_hours how_long_is_the_day 日照时间 日照时长 昼长 白天多长
        白天有多长""",
    Topic.SEA_TEMPERATURE: """sea_temp sea_temps sea_temperatures water_temperature water_temp water_temps ocean_temp
        ocean_temperature 海水温度 海温 海水""",
    Topic.WAVES: """wave_height surf_report surf_forecast swell_height rough_is_the_sea sea_rough sea_be_rough rough_sea
        rough_seas choppy 海浪 浪高 浪大 风浪 海况 浪多高 浪有多高 浪多大 浪有多大""",
    Topic.TIDE: "high_tide low_tide tide_times 涨潮 退潮 潮汐 赶海",
    Topic.AURORA: "northern_lights southern_lights aurora_borealis 极光",
    Topic.AIR: """aqi air_quality air_pollution smog smoggy pm2.5 pm25 pm10 air_clean air_like 空气质量 空气污染
        空气指数 雾霾 霾 空气好 空气怎么样 污染指数 细颗粒物""",
    Topic.POLLEN: "pollen pollen_count hay_fever hayfever 花粉",
    Topic.DUST: "sandstorm dust_storm sand_storm 沙尘 沙尘暴 扬沙 浮尘",
    Topic.WARNINGS: "tornado tornadoes 预警 龙卷风",
    Topic.CYCLONE: "hurricane hurricanes typhoon typhoons cyclone cyclones tropical_storm 台风 飓风",
    (Topic.RAIN, Angle.MOST, Angle.WHICH_MONTH): "rainy_season wet_season monsoon_season 雨季",
    (Topic.DRY, Angle.MOST, Angle.WHICH_MONTH): "dry_season 旱季",
    Topic.HAIL: "hail hailing hailstones 冰雹",
    Topic.FREEZING_RAIN: "freezing_rain ice_storm 冻雨",
    Topic.GUSTS: "gust gusts gusty wind_gusts 阵风",
    Topic.SOIL: "soil_temperature soil_moisture ground_temperature 地温 土壤温度 土壤湿度",
    Topic.UPPER_AIR: "freezing_level snow_line cloud_base cloud_ceiling 云海 云底 雪线",
    (Topic.RAIN, Angle.START): "first_rain next_rain 下一场雨 下场雨",
    (Topic.SNOW, Angle.START): "first_snow next_snow 下一场雪 初雪",
}
_LIKELY: _Table = {
    Topic.WEATHER: """conditions outside it_like be_nice it_nice nice_day nice_out like_out fine_out decent_out
        nice_outside good_day outlook 外面 外头 外边 室外 天好 天怎么样 好天""",
    Topic.RAIN: """wet chuck_it_down chucking_it_down tip_it_down bucket_down pour pouring soaked water_the_garden
        water_my_garden water_the_plants water_my_plants water_the_lawn drops sprinkle sprinkles spitting shower
        drenched pouring_down 淋湿 浇花 浇水 淋 湿身 下不下 会下吗 还下吗""",
    (Topic.DRY, Angle.MOST): "driest",
    (Topic.DRY, Angle.CHANGE): "drier",
    (Topic.RAIN, Angle.CHANGE): "wetter rainier",
    (Topic.WIND, Angle.CHANGE): "windier",
    (Topic.SKY, Angle.CHANGE): "sunnier clearer",
    (Topic.WIND, Angle.MOST, Angle.LEAST): "calmest",
    (Topic.WIND, Angle.CHANGE, Angle.LEAST): "calmer 风小 风更小",
    (Topic.RAIN, Angle.CHANGE, Angle.LEAST): "雨少 雨小 雨更少 雨更小",
    (Topic.WEATHER, Angle.MOST, Angle.LEAST): "worst_weather 最差 最不适合",
    (Topic.WEATHER, Angle.MOST, Angle.LEAST, Angle.WHICH_DAY): "worst_day",
    (Angle.MOST, Angle.LEAST): "least weakest lightest avoid should_i_not 最小 最少 最弱 最不 别出门",
    (Angle.CHANGE, Angle.LEAST): "less",
    Topic.SNOW: "powder a_white",
    Topic.SKY: "sun cloud clouds clear skies sunglasses grey gray gloomy bright 晴 阴 太阳 阳光 云 云多",
    Topic.TEMPERATURE: "degree degrees temperate mercury thermometer 度数",
    Topic.HIGH: "highs highest maximum max 最高",
    Topic.LOW: "lows lowest minimum 最低",
    Topic.COLD: "cool chill bitter parky baltic heating_on 冷 凉 凉快 凉爽 冻 寒 凉不凉 冻不冻 开暖气",
    (Topic.COLD, Angle.CHANGE): "colder cooler turn_cold 更冷",
    (Topic.COLD, Angle.MOST): "coldest coolest",
    Topic.HEAT: "hot warm mild toasty roasting baking balmy boiling_hot 热 暖和 暖 暖不暖和 温暖 烤",
    (Topic.HEAT, Angle.CHANGE): "hotter warmer milder warm_up 更热 更暖和",
    (Topic.HEAT, Angle.MOST): "hottest warmest mildest",
    Topic.FROST: """freeze ice frozen slippery scrape de-ice cover_my_plants cover_the_plants slippy de-icer
        bring_my_plants_in bring_the_plants_in 霜 路滑 打霜""",
    Topic.FEELS_LIKE: "feel_like feels",
    Topic.HUMIDITY: "sticky damp 干燥 闷 潮",
    Topic.WIND: "breeze drone 风 无人机",
    Topic.UV: "sun_protection 晒 晒伤 晒黑",
    Topic.SEA: "ocean water 海里 海边",
    Topic.SEA_TEMPERATURE: "水温",
    Topic.WAVES: "sea_conditions sea_state sea_like wave swell surf surfing 浪 冲浪",
    Topic.TIDE: "tides",
    Topic.CLOTHES: """wear dress pack outfit clothing layers pants boots outfits wearing dressing 穿 穿什么 穿啥 穿衣
        衣服 穿搭 穿着 怎么穿 衣物""",
    Topic.SHORTS: "t-shirt tshirt t_shirt short_sleeves sandals skirt 短袖 短裤 裙子 t恤 凉鞋",
    Topic.COAT: """jacket sweater jumper hoodie fleece cardigan sweatshirt windbreaker extra_layer 外套 毛衣 夹克 卫衣
        加衣服 加衣 风衣 长袖 添衣 添衣服 多穿点 多穿""",
    Topic.WINTER_CLOTHES: """winter_coat heavy_coat warm_coat winter_jacket parka hat gloves scarf thermals bundle_up
        down_jacket puffer beanie mittens long_johns 羽绒服 秋裤 大衣 棉袄 棉衣 手套 围巾 厚衣服 厚外套 保暖 棉裤
        帽子""",
    Topic.OUTDOORS: """run running jog jogging walk walking hike hiking picnic bike biking cycle cycling ride barbecue
        bbq camping golf tennis fishing gardening mow sightseeing outdoor go_out exercise exercising workout sport
        sports paint_the_fence painting mowing barbeque kayaking sailing boating marathon outdoor_wedding day_out
        bike_ride football soccer 锻炼 爬 出去玩 户外 跑步 散步 爬山 登山 徒步 骑车 骑行 野餐 露营 烧烤 钓鱼 打球 踢球
        遛狗 遛娃 郊游 出游 晨练 晨跑 夜跑 运动 团建 春游 秋游 出门玩 游玩 踏青 放风筝 野炊 马拉松 骑电动车 骑自行车""",
    Topic.DRIVING: "drive roads road_conditions 开车 自驾",
    Topic.LAUNDRY: """washing hang_out_the_washing hang_the_washing dry_clothes dry_my_clothes 晾衣服 晒衣服 洗衣服
        晒被子 晾被子 晾晒""",
    Topic.CAR_WASH: "wash_the_car wash_my_car washing_the_car washing_my_car 洗车",
    Topic.SKIING: "ski snowboard snowboarding 滑雪",
    Topic.SWIMMING: "swim beach_day the_beach 游泳 下海",
    Topic.STARS: "stargazing star_gazing stargaze meteor_shower milky_way 星星 观星 星空 流星雨 银河 赏月",
    Topic.MOON: "moonrise moon_phase 月相 月出",
    Topic.RECORDS: "record on_record all-time 历史最高 历史最低 纪录",
    Topic.AIR: "pollution polluted smoke smoky haze hazy 空气 污染",
    Topic.POLLEN: "allergies allergy alder birch mugwort ragweed 过敏",
    Topic.MASK: "masks n95 kn95 ffp2 口罩 戴口罩",
    Topic.WINDOWS: "ventilate open_the_windows open_the_window open_my_windows 开窗 通风",
    Topic.WARNINGS: "alert alerts warning advisory advisories flood floods flooding 警报 警告 洪水",
    Angle.START: """what_time start starts starting begin begins how_soon how_long_until how_long_till how_long_before
        how_long_til kick_in set_in 什么时候 啥时候 何时 几点 几时 开始 什么时间 哪个时段 多久才 多久会 多久才会 啥时
        多会儿 几时开始""",
    Angle.END: """stop stops stopping ends be_over let_up ease ease_off how_long until_when how_late go_on finish
        finishes finished be_done let_up_by die_down dies_down taper_off clear_out blow_over till_when until_what_time
        how_much_longer quit 停 结束 多久 到几点 到什么时候 到啥时候 到何时 到哪天 下到 持续 持续到 停止 散 消散
        停歇""",
    Angle.WHICH_DAY: """what_day which_days what_days what_date which_date 哪天 哪一天 哪几天 周几 星期几 几号 哪日
        哪个日子""",
    (
        Topic.WEATHER,
        Angle.MOST,
    ): "best_time best_weather 最舒服",
    (Topic.WEATHER, Angle.MOST, Angle.WHICH_DAY): "best_day nicest_day",
    Angle.MOST: """best better cleanest strongest heaviest peak maximal biggest ideal nicest 最 最大 最多 最强 比较好
        更好 更适合 更合适 最理想 合适些 好一点 好些 最好 最佳 最合适 最适合""",
    Angle.CHANGE: "compare compared comparison difference drop more 对比 相比 差几度 差多少 相差 更多 多些 更",
    Angle.USUAL: """than_normal than_average unusual unusually above_average below_average is_this_normal is_that_normal
        for_this_time_of_year for_the_time_of_year than_usual_for_this_time_of_year unseasonably 比往年 比常年 比平时
        正常吗 反常""",
    Angle.AMOUNT: """how_much how_many total totals how_many_days altogether in_total in_all accumulation accumulate
        how_heavy 几天 多少天 多少 总共 一共 累计 总 总计 合计 多大量 下多少 几个小时""",
    Angle.HOURLY: "by_the_hour hour_by_hour each_hour every_hour 逐小时 每小时 每个小时 分时",
    Topic.FOG: "murky",
    Angle.WHICH_MONTH: """what_month month_of_the_year time_of_year time_of_the_year 哪个月 几月 几月份 什么季节
        哪个季节""",
    (Topic.WEATHER, Angle.MOST, Angle.WHICH_MONTH): """best_month best_season best_time_of_year best_time_of_the_year
        best_time_to_visit""",
    (Topic.HEAT, Angle.MOST, Angle.WHICH_MONTH): "hottest_month warmest_month",
    (Topic.COLD, Angle.MOST, Angle.WHICH_MONTH): "coldest_month coolest_month",
    (Topic.RAIN, Angle.MOST, Angle.WHICH_MONTH): "wettest_month rainiest_month",
    (Topic.DRY, Angle.MOST, Angle.WHICH_MONTH): "driest_month",
    Topic.STORM: "雷",
}
_WIND_UNITS: dict[WindUnit, str] = {
    "km/h": "km/h kmh kph kmph kilometers_per_hour kilometres_per_hour 公里每小时 千米每小时",
    "m/s": "m/s mps meters_per_second metres_per_second 米每秒 米/秒 每秒多少米",
    "mph": "mph miles_per_hour miles_an_hour 英里每小时",
    "kn": "kn kt kts knot knots 多少节 几节",
    "bft": "bft beaufort 蒲福",
}


def phrases(entries: str) -> list[str]:
    return [entry.replace("_", " ") for entry in entries.split()]


def _senses(table: _Table, *, is_sure: bool) -> dict[str, Sense]:
    return {
        phrase: Sense(meanings if isinstance(meanings, tuple) else (meanings,), is_sure)
        for meanings, entries in table.items()
        for phrase in phrases(entries)
    }


SENSES: dict[str, Sense] = {
    **{meaning.value: Sense((meaning,), is_sure=False) for meaning in (*Topic, *Angle)},
    **_senses(_LIKELY, is_sure=False),
    **_senses(_SURE, is_sure=True),
}
WIND_UNITS: dict[str, WindUnit] = {phrase: unit for unit, entries in _WIND_UNITS.items() for phrase in phrases(entries)}
