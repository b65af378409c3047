# Invoices, credit memos and their cancellations. Pro forma invoices stay out of the cube.
dso:
  billing_headers: {from: 2LIS_13_VDHDR, key: [VBELN]}
  billing_items: {from: 2LIS_13_VDITM, key: [VBELN, POSNR]}
  billing_conditions: {from: 2LIS_13_VDKON, key: [VBELN, POSNR, KSCHL, STUNR, ZAEHK]}
cubes:
  billing:
    from: billing_items
    characteristics: [BUKRS, VKORG, VBTYP, KUNAG, MATNR, CALMONTH]
    key-figures: [NETWR, MWSBP, WAVWR, FKLMG, ANZFKPOS]
    filter: VBTYP != "U"
    rules: {CALMONTH: month(FKDAT)}
chains:
  billing_daily:
    group: content
    description: Master data, then the DSOs and cubes of billing
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "13"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "13"}
      roll_up: {rollup: "13"}
