"""What can be asked of the weather. Each value is also a word for `about`."""

from enum import StrEnum


class Topic(StrEnum):
    WEATHER = "weather"
    RAIN = "rain"
    DRY = "dry"
    UMBRELLA = "umbrella"
    SNOW = "snow"
    SNOW_DEPTH = "snow depth"
    STORM = "storm"
    HAIL = "hail"
    FREEZING_RAIN = "freezing rain"
    FOG = "fog"
    SKY = "sky"
    TEMPERATURE = "temperature"
    HIGH = "high"
    LOW = "low"
    SWING = "temperature range"
    COLD = "cold"
    HEAT = "heat"
    FROST = "frost"
    FEELS_LIKE = "feels like"
    HUMIDITY = "humidity"
    DEW_POINT = "dew point"
    PRESSURE = "pressure"
    VISIBILITY = "visibility"
    WIND = "wind"
    GUSTS = "gusts"
    UV = "uv"
    SUNRISE = "sunrise"
    SUNSET = "sunset"
    DAYLIGHT = "daylight"
    SEA = "sea"  # With "warm" it is the next, and alone it is nothing.
    SEA_TEMPERATURE = "sea temperature"
    WAVES = "waves"
    TIDE = "tide"
    CLOTHES = "clothes"
    SHORTS = "shorts"
    COAT = "coat"
    WINTER_CLOTHES = "winter clothes"
    OUTDOORS = "outdoors"
    DRIVING = "driving"
    LAUNDRY = "laundry"
    CAR_WASH = "car wash"
    SKIING = "skiing"
    SWIMMING = "swimming"
    STARS = "stars"
    # No service of ours has these. They are known so that nothing else is given in their place.
    AURORA = "aurora"
    MOON = "moon"
    SOIL = "soil"
    UPPER_AIR = "freezing level"
    RECORDS = "records"
    # get_air_quality has these.
    AIR = "air"
    POLLEN = "pollen"
    DUST = "dust"
    MASK = "mask"
    WINDOWS = "windows"
    # And get_weather_alerts these.
    WARNINGS = "warnings"
    CYCLONE = "cyclone"


class Angle(StrEnum):
    """What is asked about a topic, if not simply whether or how much."""

    START = "when"
    END = "end"
    WHICH_DAY = "which day"
    WHICH_MONTH = "which month"
    MOST = "most"
    LEAST = "reversed"  # With the last or the next: the least windy.
    CHANGE = "change"
    USUAL = "than usual"
    THROUGHOUT = "throughout"
    AMOUNT = "amount"
    SO_FAR = "so far"
    HOURLY = "hourly"


OF_THE_AIR = (Topic.AIR, Topic.POLLEN, Topic.DUST, Topic.MASK, Topic.WINDOWS)
OF_WARNINGS = (Topic.WARNINGS, Topic.CYCLONE)
OF_THE_SUN = (Topic.SUNRISE, Topic.SUNSET, Topic.DAYLIGHT)
WORN = (Topic.CLOTHES, Topic.SHORTS, Topic.COAT, Topic.WINTER_CLOTHES)
OF_SNOW = (Topic.SNOW, Topic.SNOW_DEPTH, Topic.SKIING)
ACTIVITIES = (
    Topic.OUTDOORS,
    Topic.DRIVING,
    Topic.LAUNDRY,
    Topic.CAR_WASH,
    Topic.SKIING,
    Topic.SWIMMING,
    Topic.STARS,
)
