# Master data. Names that have no language are stored as English.
infoobjects:
  KUNNR: {type: CHAR, length: 10, alpha: true, text: Customer, attributes: [NAME1, LAND1, PSTLZ, BRSCH, KTOKD], texts: true}
  LIFNR: {type: CHAR, length: 10, alpha: true, text: Vendor, attributes: [NAME1, LAND1, PSTLZ, BRSCH, KTOKK], texts: true}
  MATNR: {type: CHAR, length: 18, alpha: true, text: Material, attributes: [MTART, MATKL, SPART, MEINS], texts: true}
  WERKS: {type: CHAR, length: 4, text: Plant, attributes: [NAME1, BWKEY, LAND1, EKORG, VKORG], texts: true}
  HKONT:
    type: CHAR
    length: 10
    alpha: true
    text: G/L account
    compounding: [KTOPL]
    attributes: [KTOKS, XBILK]
    texts: true
    hierarchies: true
  BRSCH: {type: CHAR, length: 4, text: Industry}
  BWKEY: {type: CHAR, length: 4, text: Valuation area}
  EKORG: {type: CHAR, length: 4, text: Purchasing organisation}
  KTOKD: {type: CHAR, length: 4, text: Account group}
  KTOKK: {type: CHAR, length: 4, text: Account group}
  KTOKS: {type: CHAR, length: 4, text: Account group}
  KTOPL: {type: CHAR, length: 4, text: Chart of accounts}
  LAND1: {type: CHAR, length: 3, text: Country}
  MTART: {type: CHAR, length: 4, text: Material type}
  NAME1: {type: CHAR, length: 35, text: Name}
  PSTLZ: {type: CHAR, length: 10, text: Postal code}
  XBILK: {type: CHAR, length: 1, text: Is a balance sheet account}
dtps:
  customer_attributes: {from: 0CUSTOMER_ATTR, to: kunnr}
  customer_names: {from: 0CUSTOMER_TEXT, to: kunnr_texts, rules: {LANGU: {constant: E}, TXTSH: null, TXTLG: null}}
  vendor_attributes: {from: 0VENDOR_ATTR, to: lifnr}
  vendor_names: {from: 0VENDOR_TEXT, to: lifnr_texts, rules: {LANGU: {constant: E}, TXTSH: null, TXTLG: null}}
  material_attributes: {from: 0MATERIAL_ATTR, to: matnr}
  material_names: {from: 0MATERIAL_TEXT, to: matnr_texts, rules: {LANGU: SPRAS, TXTSH: null, TXTLG: null}}
  plant_attributes: {from: 0PLANT_ATTR, to: werks}
  plant_names: {from: 0PLANT_TEXT, to: werks_texts, rules: {LANGU: {constant: E}, TXTSH: null, TXTLG: null}}
  account_attributes: {from: 0GL_ACCOUNT_ATTR, to: hkont, rules: {HKONT: SAKNR}}
  account_names: {from: 0GL_ACCOUNT_TEXT, to: hkont_texts, rules: {HKONT: SAKNR, TXTMD: null}}
  account_nodes: {from: 0GL_ACCOUNT_T011_HIER, to: hkont_hierarchy, rules: {HKONT: SAKNR}}
chains:
  master_data_daily:
    group: content
    description: Master data and its change run
    start: {cron: "0 1 * * *", zone: UTC, paused: true}
    steps:
      collect: {collect: master-data}
      master_data: {load: master-data}
      change_run: {changerun: all}
