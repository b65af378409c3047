# The shipped model. One cube is fed from the DSO's change log, the other straight from the DataSource.
dso:
  sales_items: {from: 2LIS_11_VAITM, key: [VBELN, POSNR]}
cubes:
  sales:
    from: sales_items
    characteristics: [VKORG, WERKS, KUNNR, MATNR, CALMONTH]
    key-figures: [NETWR, KWMENG, ANZAUPO]
    rules: {CALMONTH: month(ERDAT)}
  sales_direct:
    from: 2LIS_11_VAITM
    characteristics: [VKORG, WERKS, KUNNR, MATNR, CALMONTH]
    key-figures: [NETWR, KWMENG, ANZAUPO]
    rules: {CALMONTH: month(ERDAT)}
chains:
  sales_daily:
    group: content
    description: Master data, then the DSOs and cubes of sales
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "11"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "11"}
      roll_up: {rollup: "11"}
