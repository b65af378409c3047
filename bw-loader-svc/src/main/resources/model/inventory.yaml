# The sum of the cube stock is the stock: the opening balance, and the movements that it does not hold.
dso:
  stock_opening: {from: 2LIS_03_BX, key: [MATNR, WERKS, LGORT, CHARG, SOBKZ, LIFNR, BSTAUS, BSTTYP]}
  stock_movements: {from: 2LIS_03_BF, key: [MBLNR, MJAHR, ZEILE, BWCOUNTER]}
  stock_revaluations: {from: 2LIS_03_UM, key: [BELNR, BUKRS, GJAHR, BWCOUNTER]}
cubes:
  stock:
    characteristics: [WERKS, LGORT, MATNR, BSTAUS, BSTTYP, SOBKZ, BALANCE, BUDAT]
    key-figures: [BWMNG, BWGEO]
    non-cumulatives:
      STOCK: {changes: BWMNG, over: BUDAT, opening: [BALANCE=O]}
      STOCK_VALUE: {changes: BWGEO, over: BUDAT, opening: [BALANCE=O]}
  goods_movements:
    from: stock_movements
    characteristics: [WERKS, MATNR, BWART, BWVORG, BALANCE, CALMONTH]
    key-figures: [RECEIVED, RECEIVED_VALUE, ISSUED, ISSUED_VALUE, NOPOS]
    filter: BWBREL == "1"
    rules:
      CALMONTH: month(BUDAT)
      RECEIVED: if(BWVORG < "100", BWMNG, 0)
      RECEIVED_VALUE: if(BWVORG < "100", BWGEO, 0)
      ISSUED: if(BWVORG >= "100", BWMNG, 0)
      ISSUED_VALUE: if(BWVORG >= "100", BWGEO, 0)
dtps:
  stock_opened: {from: stock_opening, to: stock, rules: {BALANCE: {constant: O}}}
  stock_moved:
    from: stock_movements
    to: stock
    filter: BWBREL == "1"
    groups:
      - rules:
          BWMNG: if(BWVORG < "100", BWMNG, -BWMNG)
          BWGEO: if(BWVORG < "100", BWGEO, -BWGEO)
      # What the opening balance holds already is taken out of it, so that earlier days have their stock too.
      - filter: BALANCE == "I"
        rules:
          BALANCE: {constant: O}
          BWMNG: if(BWVORG < "100", -BWMNG, BWMNG)
          BWGEO: if(BWVORG < "100", -BWGEO, BWGEO)
  stock_revalued:
    from: stock_revaluations
    to: stock
    rules:
      BALANCE: {constant: ""}
      LGORT: {constant: ""}
      BSTTYP: {constant: ""}
      SOBKZ: {constant: ""}
      BWMNG: 0 * BWMNG
      BWGEO: if(BWVORG < "100", BWGEO, -BWGEO)
chains:
  inventory_daily:
    group: content
    description: Master data, then the DSOs and cubes of inventory
    start: {cron: "0 2 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: [master-data, "03"]}
      master_data: {load: master-data}
      change_run: {changerun: all}
      dsos_and_cubes: {load: "03"}
      roll_up: {rollup: "03"}
