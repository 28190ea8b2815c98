<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

/**
 * German strings.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

$string['about_cefr'] = 'Leseniveau {$a}.';
$string['about_fits'] = 'Passt zum Zielniveau {$a}.';
$string['about_pending'] = 'Lesbar hat die letzte Änderung noch nicht geprüft.';
$string['about_toohard'] = 'Zu schwer für das Zielniveau {$a}.';
$string['about_toolarge'] = 'Diese Aktivität ist zu groß, um sie an Lesbar zu senden.';
$string['about_unreadable'] = 'Lesbar konnte hier einen Text oder eine Datei nicht lesen. Den Grund sehen Sie in Lesbar.';
$string['allowprivate'] = 'Lesbar steht in einem privaten Netz';
$string['allowprivate_desc'] = 'Moodle sperrt private Adressen und alle Ports außer 80 und 443. Diese Einstellung nimmt die Adresse oben davon aus, nur für dieses Plugin.';
$string['apikey'] = 'API-Schlüssel';
$string['apikey_desc'] = 'Die Ausgabe von <code>lesbar keys create moodle</code>. Jede Moodle-Website braucht einen eigenen Mandanten.';
$string['apikey_invalid'] = 'Ein Schlüssel besteht nur aus Buchstaben, Ziffern und Unterstrichen. Kopieren Sie ihn noch einmal.';
$string['badge_fits'] = 'passt';
$string['badge_pending'] = 'wird geprüft';
$string['badge_toohard'] = 'zu schwer';
$string['badge_toolarge'] = 'zu groß';
$string['badge_unreadable'] = 'nicht alles gelesen';
$string['cannotopen'] = 'Lesbar lässt sich gerade nicht öffnen. Sie können weiterarbeiten: Ihre Änderungen werden geprüft, sobald es wieder erreichbar ist.';
$string['categories'] = 'Erfasste Kursbereiche';
$string['categories_desc'] = 'Die Kurse in diesen Kursbereichen und ihren Unterbereichen werden an Lesbar gesendet. Ohne Auswahl sind es alle Kurse.';
$string['connected'] = 'Mit Lesbar verbunden, als Mandant „{$a}“.';
$string['crashed'] = 'Der Vorgang brach ab. Den Grund nennt vielleicht sein Protokoll unter Server > Vorgänge.';
$string['failing'] = 'Kurse, deren letzter Versuch fehlschlug';
$string['lesbar:edit'] = 'Texte und Zielniveau des Kurses in Lesbar ändern und löschen';
$string['lesbar:view'] = 'Niveaus sehen und Lesbar öffnen, mit allen Texten und Testfragen des Kurses';
$string['lesbar:viewsite'] = 'Die Texte aller Kurse in Lesbar lesen';
$string['level'] = 'Vorgabe für das Zielniveau';
$string['level_desc'] = 'Texte darüber gelten als zu schwer. Lehrende können in Lesbar für ihren Kurs ein anderes Niveau wählen.';
$string['nextattempt'] = 'Nächster Versuch';
$string['nocron'] = 'Der Vorgang „Mit Lesbar abgleichen“ ist in den letzten zehn Minuten nicht gelaufen. Erst wenn Cron ihn ausführt, wird etwas gesendet.';
$string['notfollowed'] = 'Dieser Kurs wird nicht an Lesbar gesendet. Die Administration kann seinen Kursbereich hinzufügen.';
$string['outage_blocked'] = 'Moodle sperrt diese Adresse oder ihren Port. Wählen Sie in den Einstellungen „Lesbar steht in einem privaten Netz“.';
$string['outage_blockedfixed'] = 'Moodle sperrt diese Adresse oder ihren Port. Das ist in config.php festgelegt. Wer den Server betreibt, muss sie in curlsecurityblockedhosts und curlsecurityallowedport erlauben.';
$string['outage_busy'] = 'Lesbar bittet um weniger Anfragen, oder seine Warteschlange ist voll.';
$string['outage_copiedsite'] = 'Dieser API-Schlüssel wurde zuerst von einem Moodle mit anderer Adresse benutzt. Ist diese Website umgezogen, geben Sie einen neuen Schlüssel desselben Mandanten ein. Ist sie eine Kopie, geben Sie den Schlüssel eines neuen Mandanten ein.';
$string['outage_lostkey'] = 'Der API-Schlüssel kommt bei Lesbar nicht an. Ein Proxy muss den Header Authorization weitergeben.';
$string['outage_network'] = 'Die Verbindung schlug fehl: {$a}';
$string['outage_notlesbar'] = 'Unter dieser Adresse antwortet etwas anderes als Lesbar (HTTP {$a}). Geben Sie sie ohne Pfad wie /v1 ein.';
$string['outage_notready'] = 'Lesbar antwortet, kann aber gerade keine Texte analysieren. Den Grund nennt seine Seite /readyz.';
$string['outage_redirect'] = 'Die Adresse leitet weiter zu {$a}. Geben Sie die endgültige Adresse von Lesbar ein.';
$string['outage_refused'] = 'Unter dieser Adresse nimmt nichts Verbindungen an. Prüfen Sie, ob Lesbar läuft und der Port stimmt.';
$string['outage_timeout'] = 'Lesbar hat nicht rechtzeitig geantwortet. Vielleicht ist eine Firewall im Weg.';
$string['outage_tls'] = 'Die verschlüsselte Verbindung schlug fehl. Prüfen Sie das Zertifikat und ob dieser Port HTTPS spricht: {$a}';
$string['outage_tooold'] = 'Dieses Lesbar ist älter als das Plugin. Aktualisieren Sie es.';
$string['outage_unavailable'] = 'Lesbar oder seine Datenbank ist nicht erreichbar (HTTP {$a}).';
$string['outage_unconfigured'] = 'Die Adresse oder der API-Schlüssel fehlt.';
$string['outage_unknownhost'] = 'Dieser Server findet den Host in der Adresse nicht. Prüfen Sie die Schreibweise.';
$string['outage_unreadablekey'] = 'Moodle kann den gespeicherten API-Schlüssel nicht entschlüsseln. Geben Sie ihn neu ein.';
$string['outage_wrongkey'] = 'Lesbar kennt diesen API-Schlüssel nicht, oder er wurde widerrufen.';
$string['pluginname'] = 'Lesbar (Lesbarkeit)';
$string['privacy:metadata'] = 'Lehrmaterial wird an den Lesbar-Dienst gesendet, den die Administration eingetragen hat. Konten, Beiträge, Abgaben und Bewertungen werden nicht gesendet, ebenso wenig, wer einen Text geschrieben oder Lesbar geöffnet hat.';
$string['privacy:metadata:texts'] = 'Die Texte und Dokumente der Kurse. Sie können Personen nennen.';
$string['progress'] = 'Eingelesene Kurse: {$a->scanned} von {$a->followed}. Wartende Änderungen: {$a->waiting}.';
$string['readability'] = 'Lesbarkeit';
$string['refusal'] = 'Lesbar hat abgelehnt: {$a}';
$string['rescan'] = 'Alle Kurse neu einlesen';
$string['rescanning'] = 'Cron liest alle Kurse neu ein.';
$string['settingsintro'] = 'Lesbar zeigt Lehrenden, wie schwer ihre deutschen Texte sind. Speichern Sie Adresse und Schlüssel und <a href="{$a}">testen Sie die Verbindung</a>. Danach liest Cron die Kurse ein.';
$string['sitereport'] = 'Lesbarkeit aller Kurse';
$string['status'] = 'Lesbar: Verbindungstest und Status';
$string['task_catch_up'] = 'Mit Lesbar abgleichen';
$string['task_check_layouts'] = 'Umgestellte Kurse für Lesbar finden';
$string['task_send_course'] = 'Änderungen eines Kurses an Lesbar senden';
$string['testagain'] = 'Erneut testen';
$string['tryagain'] = 'Erneut versuchen';
$string['url'] = 'Adresse';
$string['url_desc'] = 'Hier erreicht dieser Server Lesbar, zum Beispiel <code>https://lesbar.example.org</code>.';
$string['url_invalid'] = 'Geben Sie eine Adresse ein, die mit https:// oder http:// beginnt, ohne Leerzeichen, Anmeldename oder Fragezeichen.';
