<?xml version="1.0" encoding="UTF-8" ?>
<XMLDB PATH="local/lesbar/db" VERSION="20270101" COMMENT="What waits to be sent to Lesbar, and what came back"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:noNamespaceSchemaLocation="../../../lib/xmldb/xmldb.xsd"
>
  <TABLES>
    <TABLE NAME="local_lesbar_change" COMMENT="A save that Lesbar has not been sent yet">
      <FIELDS>
        <FIELD NAME="id" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="true"/>
        <FIELD NAME="courseid" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="false"/>
        <FIELD NAME="cmid" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="false" COMMENT="0 for the whole course"/>
      </FIELDS>
      <KEYS>
        <KEY NAME="primary" TYPE="primary" FIELDS="id"/>
      </KEYS>
      <INDEXES>
        <INDEX NAME="courseid-cmid" UNIQUE="false" FIELDS="courseid, cmid"/>
      </INDEXES>
    </TABLE>
    <TABLE NAME="local_lesbar_course" COMMENT="How far a course has got. It outlives the course until Lesbar has erased it">
      <FIELDS>
        <FIELD NAME="id" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="true"/>
        <FIELD NAME="courseid" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="false"/>
        <FIELD NAME="timescanned" TYPE="int" LENGTH="10" NOTNULL="true" DEFAULT="0" SEQUENCE="false" COMMENT="0 while its first scan is to begin"/>
        <FIELD NAME="layout" TYPE="char" LENGTH="40" NOTNULL="false" SEQUENCE="false" COMMENT="The layout's fingerprint at the last scan"/>
        <FIELD NAME="title" TYPE="char" LENGTH="40" NOTNULL="false" SEQUENCE="false" COMMENT="A hash of the name that Lesbar was last given"/>
        <FIELD NAME="piecemeal" TYPE="int" LENGTH="1" NOTNULL="true" DEFAULT="0" SEQUENCE="false" COMMENT="It is too large for one upload"/>
        <FIELD NAME="parcelkey" TYPE="char" LENGTH="36" NOTNULL="false" SEQUENCE="false" COMMENT="The idempotency key of the backup that is under way"/>
        <FIELD NAME="parcelcmid" TYPE="int" LENGTH="10" NOTNULL="false" SEQUENCE="false" COMMENT="Its activity, or 0 for the whole course"/>
        <FIELD NAME="parcellevel" TYPE="char" LENGTH="2" NOTNULL="false" SEQUENCE="false" COMMENT="The default level that goes with it"/>
        <FIELD NAME="batchid" TYPE="char" LENGTH="64" NOTNULL="false" SEQUENCE="false" COMMENT="Its batch, once Lesbar has taken it"/>
        <FIELD NAME="stale" TYPE="int" LENGTH="1" NOTNULL="true" DEFAULT="0" SEQUENCE="false" COMMENT="Its levels are to be fetched again"/>
        <FIELD NAME="failures" TYPE="int" LENGTH="10" NOTNULL="true" DEFAULT="0" SEQUENCE="false" COMMENT="In a row, not counting outages"/>
        <FIELD NAME="retryat" TYPE="int" LENGTH="10" NOTNULL="true" DEFAULT="0" SEQUENCE="false"/>
        <FIELD NAME="error" TYPE="text" NOTNULL="false" SEQUENCE="false"/>
      </FIELDS>
      <KEYS>
        <KEY NAME="primary" TYPE="primary" FIELDS="id"/>
      </KEYS>
      <INDEXES>
        <INDEX NAME="courseid" UNIQUE="true" FIELDS="courseid"/>
      </INDEXES>
    </TABLE>
    <TABLE NAME="local_lesbar_level" COMMENT="Lesbar's verdict on an activity">
      <FIELDS>
        <FIELD NAME="id" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="true"/>
        <FIELD NAME="courseid" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="false"/>
        <FIELD NAME="cmid" TYPE="int" LENGTH="10" NOTNULL="true" SEQUENCE="false"/>
        <FIELD NAME="cefr" TYPE="char" LENGTH="2" NOTNULL="false" SEQUENCE="false" COMMENT="The level of its hardest text"/>
        <FIELD NAME="target" TYPE="char" LENGTH="2" NOTNULL="false" SEQUENCE="false"/>
        <FIELD NAME="verdict" TYPE="char" LENGTH="16" NOTNULL="true" SEQUENCE="false" COMMENT="toohard, fits, level, unreadable, toolarge, pending or none"/>
      </FIELDS>
      <KEYS>
        <KEY NAME="primary" TYPE="primary" FIELDS="id"/>
      </KEYS>
      <INDEXES>
        <INDEX NAME="courseid-cmid" UNIQUE="true" FIELDS="courseid, cmid"/>
      </INDEXES>
    </TABLE>
  </TABLES>
</XMLDB>
