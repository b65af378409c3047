dso:
  shipment_headers: {from: 2LIS_08TRTK, key: [TKNUM]}
  shipment_stages: {from: 2LIS_08TRTS, key: [TKNUM, TSNUM]}
  shipment_items: {from: 2LIS_08TRTLP, key: [TKNUM, TSNUM, VBELN, POSNR]}
  shipment_cost_items: {from: 2LIS_08TRFKP, key: [FKNUM, FKPOS]}
  shipment_cost_shares: {from: 2LIS_08TRFKZ, key: [FKNUM, FKPOS, VBELN, POSNR]}
cubes:
  shipment_performance:
    from: shipment_headers
    characteristics: [TPLST, TDLNR, ROUTE, VSART, CALMONTH]
    key-figures: [SHIPMENTS, ARRIVALS, BTGEW, KAPAGEW, DISTZ, GESZTD, GESZTDA, DELAY]
    rules: {CALMONTH: month(DPTBG)}
  shipment_costs:
    from: shipment_cost_items
    characteristics: [BUKRS, TDLNR, ROUTE, LAUFK, STABR, CALMONTH]
    key-figures: [NETWR, MWSBP, BTGEW, DISTZ, NOPOS]
    rules: {CALMONTH: month(PRSDT)}
  shipment_customer_costs:
    from: shipment_cost_shares
    characteristics: [BUKRS, KUNNR, MATKL, CALMONTH]
    key-figures: [NETWR]
    rules: {CALMONTH: month(PRSDT)}
chains:
  shipments_daily:
    group: content
    description: Master data, then the DSOs and cubes of shipments
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "08"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "08"}
      roll_up: {rollup: "08"}
