# Purchasing. Each event has rows of its own, so the cubes have a key figure for each.
dso:
  purchase_headers: {from: 2LIS_02_HDR, key: [EBELN, HDRVORG]}
  purchase_items: {from: 2LIS_02_ITM, key: [EBELN, EBELP, BWVORG, GJAHR, BELNR, BUZEI]}
  purchase_schedule_lines:
    from: 2LIS_02_SCL
    key: [EBELN, EBELP, ETENR, BWVORG]
    fields: [BWMNG, BWGEO, BWGEOO, DBWMNG, DBWGEO, NOSCL]
    aggregation: sum
  purchase_assignments: {from: 2LIS_02_ACC, key: [EBELN, EBELP, ZEKKN]}
  purchase_receipts: {from: 2LIS_02_SGR, key: [EBELN, EBELP, ETENR, GJAHR, BELNR, BUZEI]}
  purchase_confirmations: {from: 2LIS_02_SCN, key: [EBELN, EBELP, SCLNR, CNFNR]}
  purchase_confirmed_receipts: {from: 2LIS_02_CGR, key: [EBELN, EBELP, CNFNR, GJAHR, BELNR, BUZEI]}
  purchase_services: {from: 2LIS_02_SRV, key: [LBLNI, EXTROW]}
cubes:
  purchasing:
    from: purchase_items
    characteristics: [BSTYP, EKORG, EKGRP, WERKS, LIFNR, MATNR, CALMONTH]
    key-figures: [ORDERED, ORDERED_VALUE, RECEIVED, RECEIVED_VALUE, INVOICED, INVOICED_VALUE, NOPOS]
    rules:
      CALMONTH: month(coalesce(BUDAT, BEDAT))
      ORDERED: if(BELNR == "", MENGE, 0)
      ORDERED_VALUE: if(BELNR == "", NETWR, 0)
      RECEIVED: if(BWVORG == "2" || BWVORG == "12", MENGE, 0)
      RECEIVED_VALUE: if(BWVORG == "2" || BWVORG == "12", NETWR, 0)
      INVOICED: if(BWVORG == "3" || BWVORG == "13", MENGE, 0)
      INVOICED_VALUE: if(BWVORG == "3" || BWVORG == "13", NETWR, 0)
  vendor_service:
    from: purchase_receipts
    characteristics: [EKORG, LIFNR, CALMONTH]
    key-figures: [BWMNG, ON_TIME]
    rules:
      CALMONTH: month(BUDAT)
      ON_TIME: if(GR_DELAY <= 0, BWMNG, 0)
chains:
  purchasing_daily:
    group: content
    description: Master data, then the DSOs and cubes of purchasing
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "02"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "02"}
      roll_up: {rollup: "02"}
