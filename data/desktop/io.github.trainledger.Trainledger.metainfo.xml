<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.github.trainledger.Trainledger</id>
  <name>Trainledger</name>
  <summary>Plan the budget of AI training</summary>
  <summary xml:lang="de">Das Budget für KI-Training planen</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Trainledger tells you what training a model will cost, when it will finish, and whether to rent,
      reserve or buy the GPUs. It works offline, exports charts and proposals, and tracks a plan
      against its bills.
    </p>
  </description>
  <launchable type="desktop-id">io.github.trainledger.Trainledger.desktop</launchable>
  <provides>
    <binary>trainledger</binary>
    <binary>trainledger-cli</binary>
  </provides>
  <translation type="gettext">trainledger</translation>
  <content_rating type="oars-1.1"/>
</component>
