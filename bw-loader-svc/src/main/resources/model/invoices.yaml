# Vendor invoices. Credit memos are negative.
dso:
  invoice_items: {from: 2LIS_06_INV, key: [BELNR, GJAHR, BUZEI, COBL_NR]}
cubes:
  invoices:
    from: invoice_items
    characteristics: [BUKRS, LIFNR, WERKS, MATNR, RBSTAT, CALMONTH]
    key-figures: [WRBTR, MENGE]
    rules: {CALMONTH: month(BUDAT)}
chains:
  invoices_daily:
    group: content
    description: Master data, then the DSOs and cubes of invoices
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "06"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "06"}
      roll_up: {rollup: "06"}
