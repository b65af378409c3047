# Deliveries. CALMONTH is that of the goods issue, and zeros before it.
dso:
  delivery_headers: {from: 2LIS_12_VCHDR, key: [VBELN]}
  delivery_items: {from: 2LIS_12_VCITM, key: [VBELN, POSNR]}
  delivery_schedule_lines: {from: 2LIS_12_VCSCL, key: [VBELN, POSNR, ETENR]}
cubes:
  deliveries:
    from: delivery_items
    characteristics: [VBTYP, VKORG, VSTEL, WERKS, KUNAG, MATNR, WBSTA, CALMONTH]
    key-figures: [LGMNG, BRGEW, ANZLIPOS]
    rules: {CALMONTH: month(WADAT_IST)}
  delivery_service:
    from: delivery_headers
    characteristics: [VBTYP, VKORG, VSTEL, ROUTE, CALMONTH]
    key-figures: [ANZLI, LATE, DAYS_LATE]
    rules:
      CALMONTH: month(WADAT_IST)
      LATE: if(WA_DELAY_LF > 0, 1, 0)
      DAYS_LATE: max(WA_DELAY_LF, 0)
chains:
  deliveries_daily:
    group: content
    description: Master data, then the DSOs and cubes of deliveries
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "12"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "12"}
      roll_up: {rollup: "12"}
