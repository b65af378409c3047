dso:
  maintenance_notifications: {from: 2LIS_17_I0NOTIF, key: [QMNUM]}
  maintenance_items: {from: 2LIS_17_I0ITEM, key: [QMNUM, FENUM]}
  maintenance_causes: {from: 2LIS_17_I0CAUSE, key: [QMNUM, FENUM, URNUM]}
  maintenance_tasks: {from: 2LIS_17_I0TASK, key: [QMNUM, MANUM]}
  maintenance_activities: {from: 2LIS_17_I0ACTY, key: [QMNUM, MANUM]}
  maintenance_orders: {from: 2LIS_17_I3HDR, key: [AUFNR]}
  maintenance_operations: {from: 2LIS_17_I3OPER, key: [AUFNR, VORNR]}
cubes:
  maintenance_downtime:
    from: maintenance_notifications
    characteristics: [IWERK, TPLNR, EQUNR, QMART, MSAUS, CALMONTH]
    key-figures: [ZHLMELD, COMPLETED, ON_TIME, LEAD_DAYS, AUSZT]
    rules: {CALMONTH: month(QMDAT)}
  maintenance_damage:
    from: maintenance_items
    characteristics: [IWERK, EQUNR, FEGRP, FECOD, OTGRP, OTEIL, CALMONTH]
    key-figures: [ITEMS, ANZFEHLER]
    rules: {CALMONTH: month(QMDAT)}
  maintenance_work:
    from: maintenance_orders
    characteristics: [IWERK, VAPLZ, AUART, EQUNR, CALMONTH]
    key-figures: [ORDERS, COMPLETED, ON_TIME, ARBEI, ISMNW, USER4]
    rules: {CALMONTH: month(GSTRP)}
chains:
  maintenance_daily:
    group: content
    description: Master data, then the DSOs and cubes of maintenance
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "17"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "17"}
      roll_up: {rollup: "17"}
