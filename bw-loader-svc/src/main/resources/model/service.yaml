dso:
  service_notifications: {from: 2LIS_18_I0NOTIF, key: [QMNUM]}
  service_items: {from: 2LIS_18_I0ITEM, key: [QMNUM, FENUM]}
  service_causes: {from: 2LIS_18_I0CAUSE, key: [QMNUM, FENUM, URNUM]}
  service_tasks: {from: 2LIS_18_I0TASK, key: [QMNUM, MANUM]}
  service_activities: {from: 2LIS_18_I0ACTY, key: [QMNUM, MANUM]}
  service_orders: {from: 2LIS_18_I3HDR, key: [AUFNR]}
  service_operations: {from: 2LIS_18_I3OPER, key: [AUFNR, VORNR]}
cubes:
  service_calls:
    from: service_notifications
    characteristics: [VKORG, KUNUM, MATNR, QMART, PRIOK, CALMONTH]
    key-figures: [ZHLMELD, COMPLETED, ON_TIME, LEAD_DAYS, AUSZT]
    rules: {CALMONTH: month(QMDAT)}
  service_work:
    from: service_orders
    characteristics: [VKORG, KUNUM, AUART, VAPLZ, CALMONTH]
    key-figures: [ORDERS, COMPLETED, ON_TIME, ARBEI, ISMNW, USER4]
    rules: {CALMONTH: month(GSTRP)}
chains:
  service_daily:
    group: content
    description: Master data, then the DSOs and cubes of service
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "18"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "18"}
      roll_up: {rollup: "18"}
