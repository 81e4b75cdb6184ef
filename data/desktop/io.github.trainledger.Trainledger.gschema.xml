<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.trainledger.Trainledger" path="/io/github/trainledger/Trainledger/">
    <key name="window-width" type="i">
      <default>1240</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether it is maximised</summary>
    </key>
    <key name="chart-format" type="u">
      <range min="0" max="3"/>
      <default>0</default>
      <summary>Format of exported charts: PNG, SVG, PDF or CSV</summary>
    </key>
    <key name="chart-size" type="u">
      <range min="0" max="3"/>
      <default>0</default>
      <summary>Their size: slide, document, column or custom</summary>
    </key>
    <key name="chart-width" type="d">
      <default>1600</default>
      <summary>Their custom width in pixels</summary>
    </key>
    <key name="chart-height" type="d">
      <default>900</default>
      <summary>Their custom height in pixels</summary>
    </key>
    <key name="chart-greyscale" type="b">
      <default>false</default>
      <summary>Whether they are in greyscale</summary>
    </key>
    <key name="paper" type="s">
      <choices><choice value=""/><choice value="a4"/><choice value="letter"/></choices>
      <default>''</default>
      <summary>Paper of proposals; if empty, that of the locale</summary>
    </key>
  </schema>
</schemalist>
