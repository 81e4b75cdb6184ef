<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/trainledger/Trainledger">
    <file>icons/scalable/actions/tl-table-symbolic.svg</file>
    <file>icons/scalable/apps/io.github.trainledger.Trainledger.svg</file>
    <file>style.css</file>
    <file>chart-panel.ui</file>
    <file>editor.ui</file>
    <file>item-list.ui</file>
    <file>model-dialog.ui</file>
    <file>offer-dialog.ui</file>
    <file>overview.ui</file>
    <file>page-cloud-vs-on-prem.ui</file>
    <file>page-failures.ui</file>
    <file>page-metrics.ui</file>
    <file>page-over-time.ui</file>
    <file>page-overview.ui</file>
    <file>page-procurement.ui</file>
    <file>page-scope.ui</file>
    <file>page-spot-vs-reserved.ui</file>
    <file>summary.ui</file>
    <file>warning.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <file>working-dialog.ui</file>
  </gresource>
</gresources>
