dso:
  production_items: {from: 2LIS_04_P_MATNR, key: [AUFNR, POSNR]}
  production_operations: {from: 2LIS_04_P_ARBPL, key: [AUFNR, APLFL, VORNR]}
  production_components: {from: 2LIS_04_P_COMP, key: [AUFNR, RSPOS]}
  production_line_output: {from: 2LIS_04_PEMATNR, key: [PLNUM, PRTNR]}
  production_line_points: {from: 2LIS_04_PEARBPL, key: [PLNUM, PRTNR, VORNE]}
  production_line_components: {from: 2LIS_04_PECOMP, key: [PLNUM, PRTNR, PRTPS]}
cubes:
  production_output:
    from: production_items
    characteristics: [WERKS, MATNR, AUART, CALMONTH]
    key-figures: [PSMNG, PSAMG, WEMNG, IAMNG, S_DLZ, I_DLZ, SI_LIEF, NOPOS, FINISHED]
    rules: {CALMONTH: month(GLTRS)}
  production_work:
    from: production_operations
    characteristics: [WERKS, ARBPL, CALMONTH]
    key-figures: [KSUMS, ISMNW, LMNGA, XMNGA, OPERATIONS, FINISHED]
    rules: {CALMONTH: month(FSEDD)}
  production_consumption:
    from: production_components
    characteristics: [WERKS, MATNR, PLNBEZ, CALMONTH]
    key-figures: [BDMNG, ZMNG, ENMNG, EXCESS, ENWRT]
    rules: {CALMONTH: month(BDTER)}
chains:
  production_daily:
    group: content
    description: Master data, then the DSOs and cubes of production
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "04"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "04"}
      roll_up: {rollup: "04"}
