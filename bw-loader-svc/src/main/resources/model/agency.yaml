dso:
  agency_headers: {from: 2LIS_45_HDR, key: [WBELN]}
  agency_items: {from: 2LIS_45_ITM, key: [WBELN, POSNR]}
  agency_list_items: {from: 2LIS_45_LST, key: [WBELN, POSNR]}
cubes:
  agency_turnover:
    from: agency_items
    characteristics: [BUKRS, LIFRE, KUNRE, MATKL, CALMONTH]
    key-figures: [NETWR, BRTWR, NETWRD, BRTWRD, NOPOS]
    rules: {CALMONTH: month(WFDAT)}
  agency_remuneration:
    from: agency_list_items
    characteristics: [BUKRS, LNRZB, RFBSK, CALMONTH]
    key-figures: [NETWR, BRTWR, KWERT_RL, PAYABLE, NOPOS]
    rules: {CALMONTH: month(WFDAT)}
chains:
  agency_daily:
    group: content
    description: Master data, then the DSOs and cubes of agency
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "45"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "45"}
      roll_up: {rollup: "45"}
