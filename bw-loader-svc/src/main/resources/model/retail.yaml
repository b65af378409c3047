dso:
  retail_items: {from: 2LIS_40_REVAL, key: [UBLNR, UBJAHR, UZEIL]}
cubes:
  retail_revaluations:
    from: retail_items
    characteristics: [VKORG, WERKS, MATKL, REASON, CALMONTH]
    key-figures: [BWGVP, BWGVO, UBPGVP, UBMGVP, BWMNG, NOPOS]
    rules: {CALMONTH: month(BUDAT)}
chains:
  retail_daily:
    group: content
    description: Master data, then the DSOs and cubes of retail
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "40"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "40"}
      roll_up: {rollup: "40"}
