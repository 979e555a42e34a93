# Invented figures, in Fahrenheit and inches as the tools say. A city or a month answers to each name that a model may give it.
weather:
  成都: &chengdu
    - {date: 2026-09-14, high: 82, low: 68, conditions: 多云}
    - {date: 2026-09-15, high: 77, low: 68, conditions: 小雨}
    - {date: 2026-09-16, high: 73, low: 64, conditions: 中雨}
    - {date: 2026-09-17, high: 79, low: 66, conditions: 阴}
    - {date: 2026-09-18, high: 86, low: 68, conditions: 晴}
    - {date: 2026-09-19, high: 84, low: 68, conditions: 多云}
    - {date: 2026-09-20, high: 77, low: 66, conditions: 小雨}
    - {date: 2026-09-21, high: 75, low: 64, conditions: 阴}
  成都市: *chengdu
  chengdu: *chengdu
  重庆: &chongqing
    - {date: 2026-09-14, high: 91, low: 75, conditions: 晴}
    - {date: 2026-09-15, high: 93, low: 77, conditions: 晴}
    - {date: 2026-09-16, high: 90, low: 75, conditions: 多云}
    - {date: 2026-09-17, high: 82, low: 72, conditions: 雷阵雨}
    - {date: 2026-09-18, high: 81, low: 72, conditions: 小雨}
    - {date: 2026-09-19, high: 84, low: 72, conditions: 阴}
    - {date: 2026-09-20, high: 88, low: 73, conditions: 多云}
    - {date: 2026-09-21, high: 90, low: 75, conditions: 晴}
  重庆市: *chongqing
  chongqing: *chongqing
  康定: &kangding
    - {date: 2026-09-14, high: 59, low: 46, conditions: 小雨}
    - {date: 2026-09-15, high: 61, low: 45, conditions: 多云}
    - {date: 2026-09-16, high: 63, low: 45, conditions: 晴}
    - {date: 2026-09-17, high: 57, low: 43, conditions: 阵雨}
    - {date: 2026-09-18, high: 55, low: 41, conditions: 小雨}
    - {date: 2026-09-19, high: 59, low: 41, conditions: 晴}
    - {date: 2026-09-20, high: 61, low: 43, conditions: 晴}
    - {date: 2026-09-21, high: 57, low: 45, conditions: 阴}
  康定市: *kangding
  kangding: *kangding

climate:
  哈尔滨: &harbin
    - {month: 十二月, min_temp: -4, max_temp: 16, record_min_temp: -33, record_max_temp: 45, avg_rainfall: 0.3, snow_days: 9}
    - {month: 12月, min_temp: -4, max_temp: 16, record_min_temp: -33, record_max_temp: 45, avg_rainfall: 0.3, snow_days: 9}
    - {month: December, min_temp: -4, max_temp: 16, record_min_temp: -33, record_max_temp: 45, avg_rainfall: 0.3, snow_days: 9}
    - {month: 一月, min_temp: -13, max_temp: 10, record_min_temp: -37, record_max_temp: 39, avg_rainfall: 0.2, snow_days: 7}
    - {month: 1月, min_temp: -13, max_temp: 10, record_min_temp: -37, record_max_temp: 39, avg_rainfall: 0.2, snow_days: 7}
    - {month: January, min_temp: -13, max_temp: 10, record_min_temp: -37, record_max_temp: 39, avg_rainfall: 0.2, snow_days: 7}
  哈尔滨市: *harbin
  harbin: *harbin
