dso:
  quality_lots: {from: 2LIS_05_QVUDN, key: [PRUEFLOS]}
  quality_results: {from: 2LIS_05_QE1, key: [PRUEFLOS, VORGLFNR, MERKNR]}
  quality_measurements: {from: 2LIS_05_QE2, key: [PRUEFLOS, VORGLFNR, MERKNR, PROBENR]}
  quality_notifications: {from: 2LIS_05_Q0NOTIF, key: [QMNUM]}
  quality_items: {from: 2LIS_05_Q0ITEM, key: [QMNUM, FENUM]}
  quality_causes: {from: 2LIS_05_Q0CAUSE, key: [QMNUM, FENUM, URNUM]}
  quality_tasks: {from: 2LIS_05_Q0TASK, key: [QMNUM, MANUM]}
  quality_activities: {from: 2LIS_05_Q0ACTY, key: [QMNUM, MANUM]}
cubes:
  quality_decisions:
    from: quality_lots
    characteristics: [WERK, ART, MATNR, LIFNR, CALMONTH]
    key-figures: [LOTS, REJECTED, ON_TIME, LEAD_DAYS, SCORE_SUM, LOSMENGE, LMENGEPR, LMENGESCH]
    rules: {CALMONTH: month(VDATUM)}
  quality_characteristics:
    from: quality_results
    characteristics: [WERK, MATNR, VERWMERKM, CALMONTH]
    key-figures: [RESULTS, REJECTED, ANZWERTG, ANZFEHLEH]
    rules: {CALMONTH: month(PRUEFDATUB)}
  quality_complaints:
    from: quality_notifications
    characteristics: [QMART, MAWERK, MATNR, KUNUM, LIFNUM, CALMONTH]
    key-figures: [ZHLMELD, COMPLETED, ON_TIME, LEAD_DAYS, RKMNG]
    rules: {CALMONTH: month(QMDAT)}
chains:
  quality_daily:
    group: content
    description: Master data, then the DSOs and cubes of quality
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "05"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "05"}
      roll_up: {rollup: "05"}
