# The general ledger. Its items come as after images, so the cubes stand on a DSO.
dso:
  gl_items: {from: 0FI_GL_4, key: [BELNR, BUKRS, GJAHR, BUZEI]}
cubes:
  gl_balances:
    from: gl_items
    characteristics: [BUKRS, KTOPL, HKONT, KOSTL, PRCTR, FISCPER]
    key-figures: [DMSOL, DMHAB, DMSHB]
  open_items:
    from: gl_items
    characteristics: [BUKRS, KOART, HKONT, FISCPER]
    key-figures: [DMSHB, WRSHB]
    filter: STATUSPS == "O"
chains:
  finance_daily:
    group: content
    description: Master data, then the DSOs and cubes of finance
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "FI"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "FI"}
      roll_up: {rollup: "FI"}
