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

namespace local_lesbar;

use backup;
use backup_controller;

/**
 * Makes a Moodle backup that holds teaching material and nothing else.
 *
 * It starts from the backup that Moodle makes for "Import", which can hold no users and copies no files.
 * Of that it takes the records that Lesbar reads, and adds the documents. Videos and pictures stay here.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class packer {
    /** @var string[] The suffixes of files that Lesbar reads. */
    public const DOCUMENTS = [
        'conllu', 'docm', 'docx', 'dotx', 'epub', 'h5p', 'htm', 'html', 'markdown', 'md', 'odp', 'odt', 'otp', 'ott',
        'pdf', 'potx', 'ppsx', 'pptm', 'pptx', 'srt', 'text', 'txt', 'vtt', 'xhtml',
    ];

    /** @var string[] The suffixes of files that Lesbar lists as unreadable. It needs none of their content for that. */
    public const UNREADABLE = ['doc', 'imscc', 'mbz', 'pages', 'ppt', 'rtf', 'zip'];

    /** @var int The largest file that Lesbar reads. */
    public const MAX_FILE_BYTES = 26214400;

    /** @var string The records with texts. An activity's own is named after its kind. */
    private const RECORDS = '~^(moodle_backup|files|questions|course/course|course/blocks/html_\d+/block|sections/[^/]+/section'
        . '|activities/(?<kind>\w+)_\d+/(module|grading|\k<kind>))\.xml$~';

    /** @var string Fields of those records that hold a credential or name a person. */
    private const PRIVATE_FIELDS = '~<(\w*(?:password|secret|token|salt)\w*|\w+pass|resourcekey|instructorcustomparameters'
        . '|allowedbrowserexamkeys|externalurl|subnet|author|source|reference|participants'
        . '|userid|ownerid|usercreated|usermodified|createdby|modifiedby)>[^<]*+</\1>~';

    /**
     * Backs up a course, a section or an activity.
     *
     * @param string $type "course", "section" or "activity", as in backup::TYPE_1COURSE and its like.
     * @param int $id
     * @param string $path Where to write the archive.
     */
    public static function pack(string $type, int $id, string $path): void {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/backup/util/includes/backup_includes.php');

        $admin = get_admin()->id;
        $controller = new backup_controller($type, $id, backup::FORMAT_MOODLE, backup::INTERACTIVE_NO, backup::MODE_IMPORT, $admin);
        $plan = $controller->get_plan();
        $folder = $plan->get_basepath();
        try {
            // The site's defaults for imports may leave these out.
            foreach (['activities', 'blocks', 'questionbank'] as $name) {
                $plan->get_setting($name)->set_status(\base_setting::NOT_LOCKED);
                $plan->get_setting($name)->set_value(1);
            }
            $controller->execute_plan();
            $documents = self::documents($folder);
            if (!get_file_packer('application/x-gzip')->archive_to_pathname(self::records($folder) + $documents, $path, false)) {
                throw new \moodle_exception('error_zip_packing', 'backup');
            }
        } catch (\Throwable $exception) {
            // Left behind, it would fail the next backup in this process.
            if ($DB->get_manager()->table_exists('backup_ids_temp')) {
                \backup_controller_dbops::drop_backup_ids_temp_table($controller->get_backupid());
            }
            throw $exception;
        } finally {
            $controller->destroy();
            fulldelete($folder);
            fulldelete("$folder.log");
        }
    }

    /**
     * The records to send, after taking out their private fields.
     *
     * @param string $folder The backup.
     * @return string[] Their paths by their names in the archive.
     */
    private static function records(string $folder): array {
        $records = [];
        foreach (preg_grep(self::RECORDS, get_directory_list($folder)) as $name) {
            $records[$name] = "$folder/$name";
            file_put_contents("$folder/$name", preg_replace(self::PRIVATE_FIELDS, '', file_get_contents("$folder/$name")));
        }
        return $records;
    }

    /**
     * The documents that the backup lists.
     *
     * @param string $folder The backup.
     * @return array Stored files or paths, by their names in the archive.
     */
    private static function documents(string $folder): array {
        $documents = [];
        $standins = [];
        foreach (simplexml_load_string(file_get_contents("$folder/files.xml"))->file as $listed) {
            $suffix = strtolower(pathinfo((string) $listed->filename, PATHINFO_EXTENSION));
            $name = 'files/' . substr($listed->contenthash, 0, 2) . "/$listed->contenthash";
            if (!in_array($suffix, [...self::DOCUMENTS, ...self::UNREADABLE]) || $listed->component == 'mod_scorm') {
                continue;
            }
            if ((int) $listed->filesize > self::MAX_FILE_BYTES) {
                $standins[$name] = self::zeros($folder, self::MAX_FILE_BYTES + 1);
            } else if (in_array($suffix, self::UNREADABLE)) {
                $standins[$name] = self::zeros($folder, 1);
            } else if (($file = get_file_storage()->get_file_by_id((int) $listed['id'])) && self::is_at_hand($file)) {
                $documents[$name] = $file;
            }
        }
        return $documents + $standins;
    }

    /**
     * Whether Moodle's own backup would hold a file. It leaves out links to repositories, and lost files.
     *
     * @param \stored_file $file
     * @return bool
     */
    private static function is_at_hand(\stored_file $file): bool {
        return !$file->is_external_file() && get_file_storage()->get_file_system()->is_file_readable_remotely_by_storedfile($file);
    }

    /**
     * A stand-in for a file that Lesbar will not read, so that it names the true cause. Zeros compress to nearly nothing.
     *
     * @param string $folder
     * @param int $bytes
     * @return string Its path.
     */
    private static function zeros(string $folder, int $bytes): string {
        $file = fopen("$folder/zeros-$bytes", 'c');
        ftruncate($file, $bytes);
        fclose($file);
        return "$folder/zeros-$bytes";
    }
}
