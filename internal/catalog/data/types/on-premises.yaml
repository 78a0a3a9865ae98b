# Machines and disks on premises, whose disks go with them. The entries are model-labelled: no provider was asked, so
# replace names only the arguments that say what a disk is made from and where it lies.
vsphere_virtual_machine: {stateful: true, replace: [clone.template_uuid]}
vsphere_virtual_disk: {stateful: true, replace: [vmdk_path, datastore]}
vsphere_vmfs_datastore, vcd_independent_disk, hyperv_vhd: {stateful: true}
proxmox_virtual_environment_vm:
  stateful: true
  copy-when: [template]
  guards: &protection [{attribute: protection, closed: ["true"], default: "false"}]
  replace: [vm_id, clone.vm_id]
proxmox_virtual_environment_container:
  stateful: true
  copy-when: [template]
  guards: *protection
  replace: [vm_id, operating_system.template_file_id]
proxmox_vm_qemu: {stateful: true, guards: *protection, replace: [vmid, clone]}
proxmox_lxc: {stateful: true, guards: *protection, replace: [vmid, ostemplate]}
libvirt_volume: {stateful: true, copy-when: [source, create.content.url], replace: [name, pool, base_volume_id]}
openstack_blockstorage_volume_v2, openstack_blockstorage_volume_v3:
  stateful: true
  replace: [availability_zone, image_id, snapshot_id, source_vol_id]
openstack_sharedfilesystem_share_v2: {stateful: true, replace: [share_proto, availability_zone]}
openstack_db_instance_v1: {stateful: true}
openstack_objectstorage_container_v1, minio_s3_bucket:
  stateful: true
  guards: [{attribute: force_destroy, closed: ["false"], default: "false"}]
? harvester_volume, nutanix_virtual_machine, nutanix_virtual_machine_v2, nutanix_volume_group_v2, xenorchestra_vm,
  ovirt_disk, lxd_volume, incus_storage_volume, netapp-ontap_volume, netapp-ontap_storage_volume
: {stateful: true}
